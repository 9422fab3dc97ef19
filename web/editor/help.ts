// Completion, hover docs and go-to-definition.

import { autocompletion, type Completion, type CompletionContext } from '@codemirror/autocomplete';
import type { EditorState, Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { make } from '../dom.ts';
import { TECHNIQUE } from '../files/shaders/modules.ts';
import type { Name, Names } from './names.ts';

export interface Place {
  /** Absent until the effect's modules have come. */
  names(): Names | undefined;
  /** The reader's text. */
  technique(): string;
  goTo(name: Name): void;
}

const BUILT_IN =
  `abs acos asin atan atan2 ceil clamp cos cross degrees distance dot dpdx dpdy exp exp2 floor fract fwidth length log log2 max min mix normalize pow radians reflect refract round saturate select sign sin smoothstep sqrt step tan textureSample textureSampleLevel vec2f vec3f vec4f`
    .split(' ')
    .map((label): Completion => ({ label, type: 'function', detail: 'WGSL', boost: -1 }));

const card = ({ signature, doc }: Name) =>
  make('div', { class: 'help' }, make('code', {}, signature), ...(doc ? [make('p', {}, doc)] : []));

const optionFor = (name: Name): Completion => ({ label: name.name, type: name.kind, info: () => card(name) });

/** Choosing it imports it too, unless it has been. */
function importing(name: Name): Completion {
  const apply: Completion['apply'] = (editor, _, from, to) => {
    const imports = [...editor.state.doc.toString().matchAll(/^import [^;]*;/gm)];
    const last = imports.at(-1);
    const isKnown = imports.some(([line]) => line.match(/\w+(?=\s*[,;}])/g)?.includes(name.name));
    const line = `import ${name.module}::${name.name};`;
    const added = last ? { from: last.index + last[0].length, insert: `\n${line}` } : { from: 0, insert: `${line}\n` };
    const changes = editor.state.changes([...(isKnown ? [] : [added]), { from, to, insert: name.name }]);
    editor.dispatch({ changes, selection: { anchor: changes.mapPos(to, 1) }, userEvent: 'input.complete' });
  };
  return { ...optionFor(name), detail: name.module, apply };
}

function complete({ names: known, technique }: Place, { state, pos, explicit }: CompletionContext) {
  const names = known();
  const line = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 300), pos);
  const [word = ''] = line.match(/\w*$/) ?? [];
  if (!names || line.includes('//') || /^\d/.test(word)) return null;
  const [from, lead] = [pos - word.length, line.slice(0, line.length - word.length)];
  const result = (options: Completion[]) => ({ from, options, validFor: /^\w*$/ });
  if (lead.endsWith('.'))
    return result(names.fieldsAfter(state.sliceDoc(0, from - 1), TECHNIQUE, technique()).map(optionFor));
  const [, path] = lead.match(/^import\s+((?:\w+::)*)/) ?? [];
  if (path !== undefined) {
    const inside = names.importable.filter(({ module }) => `${module}::`.startsWith(path));
    const next = inside.map((name) => `${name.module}::`.slice(path.length).split('::')[0] || name);
    return result(
      [...new Set(next)].map((part) =>
        typeof part === 'string' ? { label: part, type: 'namespace' } : optionFor(part),
      ),
    );
  }
  // A name that is being declared is new.
  if ((!word && !explicit) || /\b(let|var|const|fn|struct)\s+$/.test(lead)) return null;
  const body = state.sliceDoc(0, from).split(/^fn /m).at(-1) ?? '';
  const locals = new Set(
    [...body.matchAll(/\b(?:let|var)\s+(\w+)|(\w+):\s/g)].map((found) => found[1] ?? found[2] ?? ''),
  );
  return result([
    ...[...locals].map((label) => ({ label, type: 'variable', boost: 1 })),
    ...names.ownOf(technique()).map(optionFor),
    ...names.importable.map(importing),
    ...BUILT_IN,
  ]);
}

/** For a document that holds that module. */
export function help(place: Place, module: string): Extension {
  const nameAt = (state: EditorState, pos: number) => {
    const [word, names, technique] = [state.wordAt(pos), place.names(), place.technique()];
    if (!word || !names || state.sliceDoc(state.doc.lineAt(pos).from, pos).includes('//')) return undefined;
    const [before, text] = [state.sliceDoc(0, word.from), state.sliceDoc(word.from, word.to)];
    const name = before.endsWith('.')
      ? names.fieldsAfter(before.slice(0, -1), module, technique).find(({ name }) => name === text)
      : names.find(text, module, technique);
    return name && { name, word };
  };
  const follow = (state: EditorState, pos: number | null) => {
    const found = pos === null ? undefined : nameAt(state, pos);
    if (found) place.goTo(found.name);
    return !!found;
  };
  return [
    autocompletion({ override: [(context) => complete(place, context)], icons: false }),
    hoverTooltip(({ state }, pos) => {
      const { name, word } = nameAt(state, pos) ?? {};
      if (!name || !word) return null;
      const link = make('button', {}, `Go to it${name.module === module ? '' : `, in ${name.module}`} (F12)`);
      link.onclick = () => place.goTo(name);
      const dom = card(name);
      dom.append(link);
      return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
    }),
    keymap.of([{ key: 'F12', run: ({ state }) => follow(state, state.selection.main.head), preventDefault: true }]),
    EditorView.domEventHandlers({
      mousedown: (event, editor) => (event.ctrlKey || event.metaKey) && follow(editor.state, editor.posAtCoords(event)),
    }),
  ];
}
