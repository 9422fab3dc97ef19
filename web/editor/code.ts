// CodeMirror, set up for WGSL.

import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentUnit, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { ShaderMessage } from '../types.ts';
import { TOKENS } from './tokens.ts';

const wgsl = StreamLanguage.define({
  token(stream) {
    const token = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!token) stream.next();
    return token?.[1] ?? null;
  },
  languageData: { commentTokens: { line: '//' } },
});

/** A document with an undo history of its own. */
export function newDocument(doc: string, ...more: Extension[]): EditorState {
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    bracketMatching(),
    wgsl,
    indentUnit.of('    '),
    syntaxHighlighting(classHighlighter),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ 'aria-label': 'WGSL source', tabindex: '0' }),
    // A dropped file is the page's to take or refuse, and is never pasted in.
    EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
    EditorView.lineWrapping,
    more,
  ];
  return EditorState.create({ doc, extensions });
}

export function offsetOf({ state: { doc } }: EditorView, { line, column }: ShaderMessage): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

/** Underlines the word at each error. */
export function markErrors(editor: EditorView, messages: ShaderMessage[]): void {
  const diagnostics = messages.map((error) => {
    const from = offsetOf(editor, error);
    const to = editor.state.wordAt(from)?.to ?? from;
    return {
      from,
      to: Math.min(Math.max(to, from + 1), editor.state.doc.length),
      severity: 'error' as const,
      message: error.message,
    };
  });
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}

/** Selects from one offset to another, and brings the start near the top. */
export function select(editor: EditorView, anchor: number, head = anchor): void {
  editor.dispatch({
    selection: { anchor, head },
    effects: EditorView.scrollIntoView(anchor, { y: 'start', yMargin: 70 }),
  });
  editor.focus();
}
