/** How WESL is coloured, in the editor and in the lessons: the first that matches names the token. */
export const TOKENS: [RegExp, string][] = [
  [/^\/\/.*/, 'comment'],
  [/^@\w+/, 'meta'],
  [
    /^(import|as|fn|let|var|const|return|if|else|for|while|loop|break|continue|struct|discard|switch|case|default|true|false)\b/,
    'keyword',
  ],
  [/^([fiu]32|bool|vec[234][fiu]?|mat[234]x[234]f?|array|[A-Z][a-z]\w*)\b/, 'typeName'],
  [/^\.?\d[\w.]*/, 'number'],
  [/^\w+/, 'variableName'],
];
