// A patch is a WESL file whose declarations take the place of a technique's: a fault, a lesson's figure or a solution.

import { stop } from './run.js';

/** One at the top level, with the comments and attributes above it. */
const DECLARATION = /^(?:\/\/(?! @param).*\n)*(?:@.*\n)*(?:(?:fn|struct) (\w+)[\s\S]*?^}|const (\w+).*)\n/gm;

const lines = (text) => text.replaceAll('\r\n', '\n');
const declarationsOf = (text) =>
  new Map([...lines(text).matchAll(DECLARATION)].map(([whole, name, constant]) => [name ?? constant, whole]));

/** The declarations with those names, as they are written. */
export function quoted(text, names) {
  const all = declarationsOf(text);
  return names.map((name) => all.get(name) ?? stop(`There is no declaration ${name} to quote.`)).join('\n');
}

/** The technique with only the patch's imports and parameters. */
export function prepared(technique, patch) {
  const [imports, params] = [/^import .*\n/gm, /^\/\/ @param .*\n/gm].map(
    (line) => lines(patch).match(line)?.join('') ?? '',
  );
  return lines(technique).replace(/(^import .*\n)+/m, (own) => own + imports + (params && `\n${params}`));
}

export function patched(technique, patch) {
  const [own, given] = [technique, patch].map(declarationsOf);
  let [text, added] = [prepared(technique, patch), ''];
  for (const [name, declaration] of given) {
    // What is new goes before the first that uses it.
    if (!own.has(name)) added += `${declaration}\n`;
    else [text, added] = [text.replace(own.get(name), () => added + declaration), ''];
  }
  return added ? stop('A patch must end with a declaration that the technique has.') : text;
}
