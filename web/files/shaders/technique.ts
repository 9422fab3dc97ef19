// The reader's edit of a technique: what is wrong with it that no compiler would say well, and where.

import { declsOfKind, findAllRootDecls, type ImportStatement, type WeslAST, WeslStream } from 'wesl/core';
import { keyOf } from '../../element/attributes.ts';
import { type Declared, declaredIn, paramsFields, withDeclared } from './declared.ts';
import { EDITED, Linker, type Sources } from './linker.ts';
import { TECHNIQUE } from './modules.ts';

/** What the build adds to an effect's sources. */
export interface Editable extends Sources {
  /** The paths of the library's public names. */
  library: string[];
  /** The entry points that an edit can change. */
  affected: string[];
}

/** An offset in the reader's text, and what is wrong there. */
export type Fault = [offset: number, message: string];

interface Import {
  path: string;
  name: string;
  offset: number;
}

function importsOf({ moduleElem, srcModule }: WeslAST): Import[] {
  return declsOfKind(moduleElem, 'import').flatMap(({ imports, start, end }) => {
    const flatten = ({ segments, finalSegment: last }: ImportStatement, before: string[]): Import[] => {
      const path = [...before, ...segments.map(({ name }) => name)];
      if (last.kind === 'import-collection') return last.subtrees.flatMap((subtree) => flatten(subtree, path));
      const words = [...srcModule.src.slice(start, end).matchAll(/\w+/g)];
      const offset = start + (words.findLast(([word]) => word === last.name)?.index ?? 0);
      return [{ path: [...path, last.name].join('::'), name: last.as ?? last.name, offset }];
    };
    return flatten(imports, []);
  });
}

function declarationsOf({ rootScope }: WeslAST) {
  return findAllRootDecls(rootScope).map(({ originalName: name, declElem }) => {
    const named = declElem && 'name' in declElem ? declElem.name : undefined;
    const isConditional = declElem?.attributes?.some(({ attribute }) =>
      ['@if', '@elif', '@else'].includes(attribute.kind),
    );
    return { name, offset: named?.start ?? 0, span: [declElem?.start, declElem?.end] as const, isConditional };
  });
}

/** Why a parameter of the reader's cannot have that name. */
function clashOf(name: string, sources: Editable): string | undefined {
  const field = name.replaceAll('-', '_');
  const isMap = new RegExp(`\\bvar ${field}: texture`).test(sources.modules.effect?.text ?? '');
  if (isMap || paramsFields(sources).includes(field) || /^spare/.test(name)) return "it is one of the effect's own";
  if (keyOf(name) !== `.${name}`) return 'that attribute already has a meaning';
  return new WeslStream(field, false).nextToken()?.kind === 'word' ? undefined : 'WGSL reserves that word';
}

export class Technique {
  /** The effect's, with the parameters that the edit declares. */
  readonly sources: Editable;
  readonly params: Declared[];
  readonly linker: Linker;
  readonly #paramFaults: Fault[];
  readonly #builtIn: Linker;
  readonly #module: WeslAST;
  readonly #declared: ReturnType<typeof declarationsOf>;

  constructor(
    sources: Editable,
    readonly text: string,
  ) {
    [this.params, this.#paramFaults] = declaredIn(text, (name) => clashOf(name, sources));
    this.sources = withDeclared(sources, this.params);
    this.linker = new Linker(this.sources, text);
    this.#builtIn = new Linker(sources);
    this.#module = this.linker.resolveModule(TECHNIQUE) as WeslAST;
    this.#declared = declarationsOf(this.#module);
  }

  /** For each way in which the effect is compiled: all of the reader's text, and the entry points that use it. */
  get wholes() {
    const { uses, affected } = this.sources;
    const own = this.#declared.filter(({ isConditional }) => !isConditional).map(({ name }) => `${TECHNIQUE}::${name}`);
    const ways = new Map(uses.map(([variant, isModel]) => [`${variant}${isModel}`, [variant, isModel] as const]));
    return [...ways.values()].map(([variant, isModel]) => {
      const used = uses.filter((use) => use[0] === variant && use[1] === isModel && affected.includes(use[2]));
      const paths = [...own, ...used.map(([, , entry]) => this.linker.pathOf(entry))];
      return { paths, conditions: this.linker.conditionsOf(variant, isModel) };
    });
  }

  /** The entry points to build, with those that the reader has changed first: they take the blame. */
  get entries(): string[] {
    const { text } = this.sources.modules[TECHNIQUE] ?? { text: '' };
    const isChanged = (entry: string) =>
      this.#declared.some(({ name, span }) => name === entry && !text.includes(this.text.slice(...span)));
    return this.sources.affected.toSorted((a, b) => +isChanged(b) - +isChanged(a));
  }

  /** The first kind of fault that it has. Without any, it links. */
  faults(): Fault[] {
    if (this.#paramFaults.length) return this.#paramFaults;
    for (const find of [this.#syntax, this.#badImports, this.#clashes, this.#missing, this.#unknownNames]) {
      const faults = find.call(this);
      if (faults.length) return faults.sort(([a], [b]) => a - b);
    }
    return [];
  }

  /** Where the reader declares that name, or else the start. */
  offsetOf(name: string): number {
    return this.#declared.find((declared) => declared.name === name)?.offset ?? 0;
  }

  /** A fault in another file is put at the reader's declaration that its line uses. */
  blame(file: { path?: string; text: string }, offset: number, compiled: string): Fault {
    const message = compiled.replaceAll(EDITED, '');
    if (file.path === this.#module.srcModule.debugFilePath) return [offset, message];
    const { line, column } = placeOf(file.text, offset);
    const words = file.text.split('\n')[line - 1]?.match(/\w+/g) ?? [];
    const used = words.map((word) => this.offsetOf(word)).find(Boolean) ?? 0;
    return [used, `${file.path}, line ${line}, column ${column}, no longer fits this: ${message}`];
  }

  #syntax(): Fault[] {
    const errors = this.#module.diagnostics.filter(({ severity }) => severity === 'error');
    return errors.map(({ start, message }) => [start, message]);
  }

  #badImports(): Fault[] {
    const faults: Fault[] = [];
    const tokens = new WeslStream(this.text, false);
    for (let token = tokens.nextToken(); token; token = tokens.nextToken()) {
      if (['package', 'super'].includes(token.text) && tokens.peek()?.text === '::')
        faults.push([token.start, "This import is circular: the effect's other files build on the technique."]);
    }
    if (faults.length) return faults;
    const known = this.#importable();
    const isKnown = (path: string) => known.some((other) => other === path || other.startsWith(`${path}::`));
    return importsOf(this.#module)
      .filter(({ path }) => !isKnown(path))
      .map(({ path, offset }) => [
        offset,
        `Unknown import ${path}. ${this.#advice(path) ?? 'Only vitrine and effect have any.'}`,
      ]);
  }

  #clashes(): Fault[] {
    const imports = importsOf(this.#module);
    const always = this.#declared.filter(({ isConditional }) => !isConditional);
    return always.flatMap(({ name, offset }, index): Fault[] => {
      const imported = imports.find((other) => other.name === name);
      if (imported) return [[offset, `${name} clashes with ${imported.path}. Rename it, or drop that import.`]];
      return always.slice(0, index).some((other) => other.name === name)
        ? [[offset, `${name} is declared twice.`]]
        : [];
    });
  }

  #missing(): Fault[] {
    const { modules, entries } = this.sources;
    const needs = new Map<string, string>();
    for (const [path, { file }] of Object.entries(modules)) {
      for (const imported of path === TECHNIQUE ? [] : importsOf(this.linker.resolveModule(path) as WeslAST))
        if (imported.path.startsWith(`${TECHNIQUE}::`)) needs.set(imported.name, `${file} imports it`);
    }
    for (const [entry, path] of Object.entries(entries))
      if (path === TECHNIQUE) needs.set(entry, "it is a pass's entry point");
    // A name that is new is likeliest to be the missing one, renamed.
    const original = this.#builtIn.namesIn(TECHNIQUE);
    const added = this.#declared.filter(({ name }) => !original.includes(name));
    const earlier = importsOf(this.#module).length
      ? ''
      : ' A file with no imports may be from an earlier version of Vitrine.';
    return [...needs]
      .filter(([needed]) => !this.#declared.some(({ name }) => name === needed))
      .map(([needed, why]) => {
        const renamed = added.find(({ name }) => name.slice(0, 3) === needed.slice(0, 3)) ?? added[0];
        return [renamed?.offset ?? 0, `${needed} is missing, and ${why}.${earlier}`];
      });
  }

  #unknownNames(): Fault[] {
    const unbound = this.wholes.map(({ paths, conditions }) => this.linker.trace(paths, conditions).unbound);
    return (unbound.find(({ length }) => length) ?? []).map(({ path, srcModule, start }) => {
      const name = path.at(-1) ?? '';
      const message = `Unknown name '${name}'. ${this.#advice(name) ?? ''}`.trim();
      return this.blame({ path: srcModule.debugFilePath, text: srcModule.src }, start, message);
    });
  }

  #importable(): string[] {
    return [...this.sources.library, ...this.linker.namesIn('effect').map((name) => `effect::${name}`)];
  }

  #advice(wanted: string): string | undefined {
    const found = this.#importable().find((path) => path.endsWith(`::${wanted.split('::').at(-1)}`));
    return found && `Add "import ${found};".`;
  }
}

/** Lines and columns count from 1. */
export function placeOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
