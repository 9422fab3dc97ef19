// The names that a technique can use, with their types and comments. It reads text that may be half typed.

import { declaredIn } from '../files/shaders/declared.ts';
import { TECHNIQUE } from '../files/shaders/modules.ts';
import type { Editable } from '../files/shaders/technique.ts';

export interface Name {
  name: string;
  kind: 'function' | 'constant' | 'type' | 'variable' | 'property';
  module: string;
  offset: number;
  signature: string;
  doc: string;
  /** A value's, or what a function returns. */
  type?: string;
  fields: Name[];
}

const KINDS = { fn: 'function', const: 'constant', struct: 'type', var: 'variable' } as const;
const ATTRIBUTES = /^\s*(@\w+(\([^)]*\))?\s*)*/;

function namesIn(module: string, text: string): Name[] {
  const names: Name[] = [];
  let [comment, struct]: [string[], Name?] = [[]];
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const lead = line.match(ATTRIBUTES)?.[0].length ?? 0;
    const code = line.slice(lead);
    if (code.startsWith('//')) comment.push(code.replace(/^\/+\s*/, ''));
    if (code.startsWith('//') || (!code && line.trim())) continue;
    const [start = '', keyword, name] =
      (/^\S/.test(line) && code.match(/^(fn|const|struct|var)(?:<\w+>)?\s+(\w+)/)) || [];
    const [, field, type] = (struct && code.match(/^(\w+)\s*:\s*(\w+)/)) || [];
    const found = { module, doc: comment.join(' '), fields: [] };
    if (name) {
      const signature = text.slice(index + lead, index + lead + 400).replace(/\s*[{;].*/s, '');
      const type = signature.match(keyword === 'fn' ? /->\s*(?:@\w+\(\w*\)\s*)?(\w+)/ : /[:=]\s*(\w+)/)?.[1];
      const kind = KINDS[keyword as keyof typeof KINDS];
      names.push({ ...found, name, kind, signature, type, offset: index + lead + start.length - name.length });
      struct = kind === 'type' ? names.at(-1) : undefined;
    } else if (field && !field.startsWith('spare')) {
      struct?.fields.push({
        ...found,
        name: field,
        kind: 'property',
        signature: code.replace(/,$/, ''),
        type,
        offset: index + lead,
      });
    }
    comment = [];
  }
  return names;
}

export class Names {
  readonly #shared: Name[];

  /** `notes` describe the effect's parameters, by name. */
  constructor(
    readonly sources: Editable,
    notes: { name: string; description: string }[],
  ) {
    const others = Object.entries(sources.modules).filter(([module]) => module !== TECHNIQUE);
    this.#shared = others.flatMap(([module, { text }]) => namesIn(module, text));
    for (const field of this.#shared.find(({ name }) => name === 'Params')?.fields ?? [])
      field.doc = notes.find(({ name }) => name.replaceAll('-', '_') === field.name)?.description ?? '';
  }

  /** What a technique may import. */
  get importable(): Name[] {
    const library = new Set(this.sources.library);
    return this.#shared.filter(({ module, name }) => module === 'effect' || library.has(`${module}::${name}`));
  }

  ownOf(technique: string): Name[] {
    return namesIn(TECHNIQUE, technique);
  }

  /** What a name means in that module: its own, one that it imports, or else any of the library's. */
  find(name: string, module: string, technique: string): Name | undefined {
    const text = module === TECHNIQUE ? technique : (this.sources.modules[module]?.text ?? '');
    const all = [...this.ownOf(technique), ...this.#shared].filter((other) => other.name === name);
    return (
      all.find((other) => other.module === module) ??
      all.find((other) => text.includes(`import ${other.module}::`)) ??
      this.importable.find((other) => other.name === name)
    );
  }

  /** The fields of the value whose name ends `before`. */
  fieldsAfter(before: string, module: string, technique: string): Name[] {
    const struct = this.find(this.#typeAt(before, module, technique) ?? '', module, technique);
    if (struct?.name !== 'Params') return struct?.fields ?? [];
    const declared = declaredIn(technique, () => undefined)[0].map(({ name: given, value, min, max, offset }): Name => {
      const [name, isColor] = [given.replaceAll('-', '_'), typeof value === 'string'];
      const doc = isColor ? 'Your own colour, in linear light.' : `Your own, from ${min} to ${max}.`;
      return {
        name,
        kind: 'property',
        module: TECHNIQUE,
        offset,
        signature: `${name}: ${isColor ? 'vec4f' : 'f32'}`,
        doc,
        fields: [],
      };
    });
    return [...declared, ...struct.fields];
  }

  #typeAt(before: string, module: string, technique: string): string | undefined {
    const [name = ''] = before.slice(-80).match(/\w+$/) ?? [];
    const local = new RegExp(`\\b${name}\\s*:\\s*(\\w+)|\\b(?:let|var)\\s+${name}\\s*=\\s*(\\w+)([(;])`, 'g');
    const {
      1: declared,
      2: source = '',
      3: end,
      index = 0,
    } = (name && [...before.matchAll(local)].at(-1)) || ({ index: 0 } as RegExpMatchArray);
    if (end === ';') return this.#typeAt(`${before.slice(0, index)} ${source}`, module, technique);
    const found = declared ? undefined : this.find(source || name, module, technique);
    return declared ?? (found?.kind === 'type' ? found.name : found?.type);
  }
}
