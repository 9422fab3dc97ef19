// All that some entry points use, translated, in an order that a compiler of C's kind accepts.

import { type DeclIdent, type Type, typeOfDecl } from 'wesl/core';
import { TECHNIQUE } from '../../files/shaders/modules.ts';
import { commentLines, commentsAbove, Declaration } from './declarations.ts';
import type { Dialect } from './dialects.ts';
import type { Names } from './expressions.ts';
import { ENGINE, type Modules, PASSES, Untranslatable } from './modules.ts';

/** Each may use those before it. */
export const LAYERS = ['library', 'technique', 'extras', 'passes'] as const;
export type Layer = (typeof LAYERS)[number];

function layerOf({ srcModule: { modulePath } }: DeclIdent): Layer {
  if (modulePath === TECHNIQUE) return 'technique';
  if (modulePath === PASSES) return 'passes';
  return modulePath.startsWith('package::') ? 'extras' : 'library';
}

/** A uniform that the engine's script sets. */
export interface Uniform {
  name: string;
  type: Type;
  notes: string[];
}

export class Program {
  /** The parameters that it reads, by our names for their fields. */
  readonly params = new Set<string>();
  /** The maps that it reads, and whether each repeats. */
  readonly maps = new Map<string, boolean>();
  readonly uniforms: Uniform[] = [];
  readonly layers: Record<Layer, string> = { library: '', technique: '', extras: '', passes: '' };
  /** Each declaration that is reached, and those that it names. */
  readonly #uses = new Map<DeclIdent, Set<DeclIdent>>();
  readonly #names = new Map<DeclIdent, string>();

  constructor(
    private readonly modules: Modules,
    private readonly dialect: Dialect,
    roots: string[],
  ) {
    // A first translation finds what is reached. Only then can a local's name be kept clear of every global's.
    for (const root of roots) this.#reach(modules.at(root));
    for (const decl of this.#uses.keys()) this.#names.set(decl, this.#nameFor(decl));
    const written = new Set<DeclIdent>();
    const write = (decl: DeclIdent, layer: Layer) => {
      if (written.has(decl) || !this.#isTranslated(decl)) return;
      written.add(decl);
      for (const used of this.#uses.get(decl) ?? []) write(used, layer);
      this.layers[layer] += `${this.#translate(decl)}\n\n`;
    };
    for (const layer of LAYERS) {
      const own = this.declarations.filter((decl) => layerOf(decl) === layer).sort(inSourceOrder);
      const main = own.find(({ srcModule }) => srcModule.modulePath === MAIN_MODULES[layer]);
      const head = main?.srcModule.src.match(/^(\/\/.*\n)+(?=\r?\n)/)?.[0].trimEnd();
      if (head) this.layers[layer] = `${commentLines(head).join('\n')}\n\n`;
      for (const decl of own) write(decl, layer);
      this.layers[layer] = `${this.layers[layer].trimEnd()}\n`;
    }
  }

  get declarations(): DeclIdent[] {
    return [...this.#uses.keys()];
  }

  /** How an engine's own code calls an entry point. */
  entry(path: string) {
    const decl = this.modules.at(path);
    const { params = [], returnType = undefined } = decl.declElem?.kind === 'fn' ? decl.declElem : {};
    const reached = new Set([decl]);
    for (const each of reached) for (const used of this.#uses.get(each) ?? []) reached.add(used);
    const reads = (name: string) => [...reached].some(({ originalName }) => originalName === name);
    return {
      name: this.#names.get(decl) as string,
      paramCount: params.length,
      isLit: returnType?.name.originalName === 'Surface',
      readsLight: reads('scene_light'),
      readsDepth: reads('scene_depth'),
    };
  }

  #isUniform({ declElem }: DeclIdent): boolean {
    return declElem?.kind === 'gvar' && declElem.template?.[0]?.name === 'uniform';
  }

  #isTranslated(decl: DeclIdent): boolean {
    const isProvided = decl.srcModule.modulePath === ENGINE || this.dialect.provided.includes(decl.originalName);
    return !isProvided && !this.#isUniform(decl);
  }

  #nameFor(decl: DeclIdent): string {
    return this.#isTranslated(decl) ? this.#freeName(decl.originalName, []) : decl.originalName;
  }

  #freeName = (wanted: string, alsoTaken: string[]): string => {
    const taken = new Set([...this.#names.values(), ...alsoTaken, ...this.maps.keys()]);
    const plain = (wanted === 'in' ? 'frag' : wanted)
      .replace(/[^\w]/gu, 'x')
      .replace(/_+/g, '_')
      .replace(/^(gl_|_|params_)/, 'own_');
    const stem = plain.replace(/_$/, '');
    let name = plain;
    for (let count = 1; taken.has(name) || this.dialect.reserved.has(name); count++)
      name = `${stem}_${count > 1 ? count : ''}`;
    return name;
  };

  #reach(decl: DeclIdent): void {
    if (this.#uses.has(decl)) return;
    this.#uses.set(decl, new Set());
    if (this.#isTranslated(decl)) this.#translate(decl);
    else if (this.#isUniform(decl)) {
      if (!decl.srcModule.modulePath.includes('engines')) throw new Untranslatable(`it uses ${decl.originalName}`);
      const notes = commentsAbove(decl.srcModule.src, decl.declElem as { start: number });
      this.uniforms.push({
        name: decl.originalName,
        type: typeOfDecl(decl, { bindings: this.modules.bindings }),
        notes,
      });
    }
  }

  #param(field: string): string {
    this.params.add(field);
    return this.dialect.uniform(`params_${field}`);
  }

  #translate(decl: DeclIdent): string {
    const { modules, dialect } = this;
    const of = (used: DeclIdent) => {
      if (used.srcModule.modulePath === 'engines::kit' && this.#isUniform(used))
        return this.#param(used.originalName.slice('params_'.length));
      if (used !== decl) this.#uses.get(decl)?.add(used);
      this.#reach(used);
      return this.#names.get(used) ?? used.originalName;
    };
    const names: Names = {
      of,
      ofStruct: ({ name, structElem }) => of(modules.standIn(name) ?? (structElem?.name.ident as DeclIdent)),
      ofMember: (name) => (dialect.reserved.has(name) ? `${name}_` : name),
      ofField: (uniform, field) => {
        if (uniform === 'params') return this.#param(field);
        const standIn = modules.standIn(`${uniform}_${field}`);
        if (!standIn) throw new Untranslatable(`it uses ${uniform}.${field}, which an engine does not have`);
        return of(standIn) + (standIn.declElem?.kind === 'fn' ? '()' : '');
      },
      ofMap: (map, sampler) => {
        this.maps.set(map, sampler ? sampler === 'repeating' : (this.maps.get(map) ?? false));
        return dialect.uniform(map);
      },
    };
    return new Declaration(decl, modules, dialect, names, this.#freeName).text;
  }
}

/** Whose opening comment heads each layer. */
const MAIN_MODULES = { library: '', technique: TECHNIQUE, extras: 'package::extras', passes: PASSES };

function inSourceOrder(a: DeclIdent, b: DeclIdent): number {
  const [first, second] = [a.srcModule.modulePath, b.srcModule.modulePath];
  return first === second ? (a.declElem?.start ?? 0) - (b.declElem?.start ?? 0) : first < second ? -1 : 1;
}
