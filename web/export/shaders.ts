// An effect's shaders for an engine, with as much of the reader's edit as can be carried over.

import { files } from '#build/engines';
import type { Sources } from '../files/shaders/linker.ts';
import { TECHNIQUE } from '../files/shaders/modules.ts';
import type { Property } from './kit.ts';
import type { Dialect } from './translate/dialects.ts';
import { ENGINE, Modules, PASSES, Untranslatable } from './translate/modules.ts';
import { Program } from './translate/program.ts';

const STAND_INS = [ENGINE, 'engines::library', PASSES];

export const identifier = (name: string) => name.replaceAll('-', '_');

/** `engines::kit`: what the `effect` module has for the parameters, for those that only the export has. */
function kitModule(properties: Property[]): string {
  const declared = properties.flatMap(({ name, options = [] }) => [
    `var<uniform> params_${identifier(name)}: f32;`,
    ...options.map((option, index) => `const ${identifier(`${name}_${option}`).toUpperCase()} = ${index}.0;`),
  ]);
  return declared.join('\n');
}

export class Shaders {
  readonly texts: Record<string, string>;
  readonly #entries: Record<string, string>;

  constructor(effect: string, { modules, entries }: Sources) {
    const own = (name: string) => files[`shaders/${name}.wesl`] ?? '';
    this.texts = {
      'engines::kit': '',
      ...Object.fromEntries(Object.entries(modules).map(([path, { text }]) => [path, text])),
      ...Object.fromEntries(['engine', 'library', 'demo'].map((name) => [`engines::${name}`, own(name)])),
      [PASSES]: own(effect),
    };
    this.#entries = { ...entries };
    for (const path of ['engines::demo', PASSES])
      for (const [, name = ''] of this.texts[path]?.matchAll(/^@(?:vertex|fragment)\nfn (\w+)/gm) ?? [])
        this.#entries[name] = path;
  }

  declare(properties: Property[]): void {
    this.texts['engines::kit'] = kitModule(properties);
  }

  pathOf(entry: string): string {
    return `${this.#entries[entry]}::${entry}`;
  }

  /** `further` are paths of the library's, which the engine's own code calls. */
  translate(dialect: Dialect, entries: string[], further: string[] = [], edit?: string): Program {
    const roots = [...new Set([...further, ...entries.map((entry) => this.pathOf(entry))])];
    return new Program(this.#modules(roots, edit), dialect, roots);
  }

  #modules(roots: string[], edit?: string): Modules {
    return new Modules({ ...this.texts, ...(edit && { [TECHNIQUE]: edit }) }, STAND_INS, roots);
  }

  /** The same with the reader's edit, and a sentence on whatever of that is not in it. `check` may refuse it. */
  translateEdited(
    dialect: Dialect,
    entries: string[],
    further: string[],
    edit: string | undefined,
    check: (program: Program) => void,
  ): [Program, string?] {
    if (!edit) return [this.translate(dialect, entries, further)];
    try {
      const program = this.translate(dialect, entries, further, edit);
      check(program);
      const carried = new Set(
        program.declarations.map(({ srcModule, originalName }) => `${srcModule.modulePath}::${originalName}`),
      );
      const lost = this.#changed(edit).filter((name) => !carried.has(`${TECHNIQUE}::${name}`));
      const names = new Intl.ListFormat('en').format(lost);
      return lost.length ? [program, `your edit to ${names}, which the engine's passes do not call`] : [program];
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      return [this.translate(dialect, entries, further), `your edit to the shader, as ${error.message}`];
    }
  }

  /** The declarations whose code is not the technique's own, comments aside. */
  #changed(edit: string): string[] {
    const code = (text?: string) => {
      const decls = this.#modules([], text).declarationsIn(TECHNIQUE);
      const bare = (src: string) => src.replace(/\/\/.*|\/\*[\s\S]*?\*\/|\s+/g, '');
      return new Map(
        decls.map(({ originalName, srcModule, declElem }) => [
          originalName,
          bare(srcModule.src.slice(declElem?.start, declElem?.end)),
        ]),
      );
    };
    const original = code();
    return [...code(edit)].filter(([name, text]) => original.get(name) !== text).map(([name]) => name);
  }
}
