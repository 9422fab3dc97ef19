// The shader library's public names: those with a `///` comment.

const DOCUMENTED =
  /((?:^\/\/\/.*\n)+)(?:^@if.*\n)?^((?:@\w+\(.*?\) )*)(fn|const|struct|var(?:<\w+>)?) (\w+)(.*)\n((?:^ .*\n)*)/gm;
const prose = (comment) =>
  comment
    .replace(/^\s*\/\/[/!] ?/gm, '')
    .replaceAll('\n', ' ')
    .trim();

function fieldsOf(body) {
  const fields = body.matchAll(/((?:^\s*\/\/\/.*\n)*)^\s*((?:@\w+(?:\(.*?\))? )*)(\w+: [^,]+),/gm);
  return [...fields]
    .filter(([, , attributes, field]) => !attributes.includes('@if') && !field.startsWith('spare'))
    .map(([, comment, attributes, field]) => ({ signature: attributes + field, note: prose(comment) }));
}

/** Each public module's path, summary and items. */
export function libraryOf(modules) {
  const itemOf = ([, comment, , kind, name, rest, body]) => ({
    name,
    note: prose(comment),
    signature: kind === 'const' ? name : `${name}${rest.replace(/ ?[{;]$/, '')}`,
    fields: kind === 'struct' ? fieldsOf(body) : [],
  });
  return Object.entries(modules)
    .filter(([path, { text }]) => path.startsWith('vitrine::') && text.startsWith('//!'))
    .map(([path, { text }]) => ({
      path,
      summary: prose(text.match(/(^\/\/!.*\n)+/m)[0]),
      items: [...text.matchAll(DOCUMENTED)].map(itemOf),
    }));
}

export const publicNames = (modules) =>
  libraryOf(modules).flatMap(({ path, items }) => items.map(({ name }) => `${path}::${name}`));
