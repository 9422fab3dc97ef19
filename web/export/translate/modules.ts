// An effect's WESL modules with those that fit it to an engine, bound so that each name leads to its declaration.

import {
  bindIdents,
  type DeclIdent,
  findValidRootDecls,
  type LinkBindings,
  parseSrcModule,
  type RefIdent,
  refDecl,
  type WeslAST,
} from 'wesl/core';

/** Its declarations are never translated: an engine's own files define them. */
export const ENGINE = 'engines::engine';

/** The effect's file in engines/shaders. It is in the effect's own package, as it imports from there. */
export const PASSES = 'package::engines';

/** What has no translation. */
export class Untranslatable extends Error {}

export class Modules {
  readonly bindings: LinkBindings;
  readonly #parsed = new Map<string, WeslAST>();
  readonly #standIns = new Map<string, DeclIdent>();

  /** `standIns` are modules whose declarations take the place of others of their names. The last one wins. */
  constructor(
    private readonly texts: Record<string, string>,
    standIns: string[],
    /** The paths of further declarations that will be asked for. */
    wanted: string[],
  ) {
    const own = standIns.flatMap((path) => this.declarationsIn(path));
    for (const decl of own) this.#standIns.set(decl.originalName, decl);
    const paths = [...own.map((decl) => `${decl.srcModule.modulePath}::${decl.originalName}`), ...wanted];
    const src = `fn root() { ${paths.map((path) => `_ = ${path};`).join(' ')} }`;
    const rootAst = parseSrcModule({ modulePath: 'package::root', debugFilePath: 'root', src });
    this.bindings = bindIdents({ rootAst, resolver: this, conditions: {} }).bindings;
  }

  /** The binder's `ModuleResolver`. */
  resolveModule(modulePath: string): WeslAST | undefined {
    const src = Object.hasOwn(this.texts, modulePath) ? this.texts[modulePath] : undefined;
    if (src !== undefined && !this.#parsed.has(modulePath))
      this.#parsed.set(
        modulePath,
        parseSrcModule({ modulePath, debugFilePath: modulePath, src }, { keepComments: true }),
      );
    return this.#parsed.get(modulePath);
  }

  declarationsIn(path: string): DeclIdent[] {
    const module = this.resolveModule(path);
    return module ? findValidRootDecls(module.rootScope, {}) : [];
  }

  at(path: string): DeclIdent {
    const [, module = '', name] = path.match(/^(.*)::(\w+)$/) ?? [];
    const found = this.declarationsIn(module).find(({ originalName }) => originalName === name);
    if (!found) throw new Untranslatable(`${name} is missing`);
    return this.standIn(found.originalName) ?? found;
  }

  standIn(name: string): DeclIdent | undefined {
    return this.#standIns.get(name);
  }

  /** What a name means, unless it is one of WGSL's own. */
  meaningOf(ident: RefIdent): DeclIdent | undefined {
    const decl = refDecl(ident, this.bindings);
    return (decl?.isGlobal && this.standIn(decl.originalName)) || decl;
  }
}
