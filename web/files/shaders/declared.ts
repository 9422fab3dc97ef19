// The parameters that a reader's shader declares, in `// @param` comments.

import { MOST_DECLARED } from './limits.ts';
import type { Sources } from './linker.ts';
import type { Fault } from './technique.ts';

export interface Declared {
  name: string;
  /** Its default: a number, or a colour in hex. */
  value: number | string;
  min: number;
  max: number;
  offset: number;
}

const FORMS = 'Write "// @param name least greatest default" or "// @param name #ff8800".';
const LARGEST = 1e6;
const PARAMS = /(struct Params \{)([^}]*)/;

function valuesOf(words: string[]): Pick<Declared, 'value' | 'min' | 'max'> | string {
  const [first = ''] = words;
  if (words.length === 1 && /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(first))
    return { value: first, min: 0, max: 1 };
  const isNumber = (word: string) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?$/i.test(word);
  if (words.length !== 3 || !words.every(isNumber)) return FORMS;
  const [min = 0, max = 0, value = 0] = words.map(Number.parseFloat);
  if (Math.max(Math.abs(min), Math.abs(max)) > LARGEST) return 'Its range must lie within a million of zero.';
  if (!(Math.fround(min) < Math.fround(max))) return `Its least value must be below its greatest. ${FORMS}`;
  return value >= min && value <= max ? { value, min, max } : `Its default must be from ${min} to ${max}. ${FORMS}`;
}

/** The sound declarations, and what is wrong with the others. `clashOf` says why a name is taken. */
export function declaredIn(text: string, clashOf: (name: string) => string | undefined): [Declared[], Fault[]] {
  const [all, faults]: [Declared[], Fault[]] = [[], []];
  for (const { 1: lead = '', 2: rest = '', index } of text.matchAll(/^([ \t]*\/\/\/?[ \t]*@param\b[ \t]*)(.*)/gm)) {
    const offset = index + lead.length;
    // A remark may follow. A comma parts numbers only before a space, as 0,5 may be one number.
    const [typed = '', ...words] =
      rest
        .split(/\(|\/\//, 1)[0]
        ?.trim()
        .split(/,?\s+/) ?? [];
    const name = typed.replaceAll('_', '-');
    const judged = () => {
      if (!/^[a-z][a-z\d-]{0,39}$/.test(name))
        return `A parameter's name is up to 40 small letters, digits and hyphens, like edge-color. ${FORMS}`;
      const clash = all.some((other) => other.name === name) ? 'it is declared twice' : clashOf(name);
      if (clash) return `A parameter cannot be called ${name}: ${clash}.`;
      return all.length < MOST_DECLARED ? valuesOf(words) : `A shader can declare ${MOST_DECLARED} parameters at most.`;
    };
    const values = judged();
    if (typeof values !== 'string') all.push({ name, offset, ...values });
    else if (faults.push([offset, values]) > MOST_DECLARED) break;
  }
  return [all, faults];
}

export function paramsFields({ modules }: Sources): string[] {
  return modules.effect?.text.match(PARAMS)?.[2]?.match(/\w+(?=:)/g) ?? [];
}

/** Adds them to the `Params` struct, with four floats each, as Rust packs them. */
export function withDeclared<Given extends Sources>(sources: Given, declared: Declared[]): Given {
  const fields = declared.map(({ name, value }, index) => {
    const type = typeof value === 'string' ? 'vec4f' : `f32, spare_${index}a: f32, spare_${index}b: vec2f`;
    return `    ${name.replaceAll('-', '_')}: ${type},\n`;
  });
  const text = sources.modules.effect?.text.replace(PARAMS, `$1$2${fields.join('')}`) ?? '';
  return { ...sources, modules: { ...sources.modules, effect: { file: null, text } } };
}
