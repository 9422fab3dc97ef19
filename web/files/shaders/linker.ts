// Links an effect's WESL modules, for the build and for the editor.

import {
  bindIdents,
  type Conditions,
  findAllRootDecls,
  linkRegistry,
  type ManglerFn,
  parseSrcModule,
  type SrcMap,
  type UnboundRef,
  type WeslAST,
} from 'wesl/core';
import { TECHNIQUE } from './modules.ts';

/** What `crates/effects/src/bin/export.rs` gives. */
export interface Sources {
  /** By the path that imports them. A generated one has no file. */
  modules: Record<string, { file: string | null; text: string }>;
  /** The path of each entry point's module. */
  entries: Record<string, string>;
  /** What `@if` finds true in each variant. */
  conditions: string[][];
  uses: [variant: number, isModel: boolean, entry: string][];
}

/** Ends the reader's own names, so that none can hide one of WGSL's from the other modules. */
export const EDITED = '_edited';

export class Linker {
  readonly #parsed = new Map<string, WeslAST>();
  /** How many modules declare each name. */
  readonly #counts = new Map<string, number>();

  constructor(
    readonly sources: Sources,
    private readonly edit?: string,
  ) {
    for (const path of Object.keys(sources.modules))
      for (const name of new Set(this.namesIn(path))) this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  /** The linker's `ModuleResolver`. It knows these modules and no others, so an import never fetches. */
  resolveModule(modulePath: string): WeslAST | undefined {
    const module = Object.hasOwn(this.sources.modules, modulePath) ? this.sources.modules[modulePath] : undefined;
    if (module && !this.#parsed.has(modulePath)) {
      const src = (modulePath === TECHNIQUE ? this.edit : undefined) ?? module.text;
      const debugFilePath = module.file ?? modulePath;
      this.#parsed.set(modulePath, parseSrcModule({ modulePath, debugFilePath, src }, { keepComments: false }));
    }
    return this.#parsed.get(modulePath);
  }

  namesIn(path: string): string[] {
    const module = this.resolveModule(path);
    return module ? findAllRootDecls(module.rootScope).map(({ originalName }) => originalName) : [];
  }

  pathOf(entry: string): string {
    return `${this.sources.entries[entry]}::${entry}`;
  }

  conditionsOf(variant: number, isModel: boolean): Conditions {
    const holding = [...(this.sources.conditions[variant] ?? []), ...(isModel ? ['model'] : [])];
    return Object.fromEntries(holding.map((name) => [name, true]));
  }

  /** The modules that some declarations draw on, and the names in them that lead nowhere. */
  trace(paths: string[], conditions: Conditions): { modules: Set<string>; unbound: UnboundRef[] } {
    const { decls, unbound = [] } = bindIdents({
      rootAst: rootOf(paths),
      resolver: this,
      conditions,
      accumulateUnbound: true,
    });
    return { modules: new Set(decls.map(({ srcModule }) => srcModule.modulePath)), unbound };
  }

  /** WGSL with those declarations and only what they use. It maps back to their files. */
  link(paths: string[], conditions: Conditions): SrcMap {
    const root = rootOf(paths);
    return linkRegistry({
      resolver: { resolveModule: (path) => (path === ROOT ? root : this.resolveModule(path)) },
      rootModuleName: ROOT,
      conditions,
      mangler: this.#mangle,
      // The root only names what is wanted.
      config: { plugins: [{ transform: (ast) => ({ ...ast, moduleElem: { ...ast.moduleElem, decls: [] } }) }] },
    });
  }

  /** A name is the same in every link, so that the build can keep each declaration once. */
  readonly #mangle: ManglerFn = ({ originalName: name }, { modulePath }) => {
    if (this.sources.entries[name] === modulePath) return name;
    if (modulePath === TECHNIQUE && this.edit !== undefined) return name + EDITED;
    return this.#counts.get(name) === 1 ? name : `${modulePath.replaceAll('::', '_')}_${name}`;
  };
}

const ROOT = 'package::root';

function rootOf(paths: string[]): WeslAST {
  const src = `fn link_root() { ${paths.map((path) => `_ = ${path};`).join(' ')} }`;
  return parseSrcModule({ modulePath: ROOT, debugFilePath: ROOT, src });
}

/** The text of each declaration in some WGSL. */
export function declarationsIn(src: string): string[] {
  const { decls } = parseSrcModule({ modulePath: ROOT, debugFilePath: ROOT, src }).moduleElem;
  const ends = decls.map((decl) => ('end' in decl ? decl.end : 0));
  return ends.map((end, index) => src.slice(ends[index - 1] ?? 0, end).trim());
}
