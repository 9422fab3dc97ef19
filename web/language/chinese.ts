// Shows a tree of elements in Simplified Chinese. They are written in English, so an English page pays nothing for this.

import { Catalogue } from './catalogue.ts';
import effects from './zh/effects.json';
import inspector from './zh/inspector.json';
import models from './zh/models.json';
import page from './zh/page.json';

const catalogue = new Catalogue({ ...page, ...inspector, ...models, ...effects });

const ATTRIBUTES = ['aria-label', 'title', 'label'];
const KEPT = 'code, script, style, textarea, [translate="no"]';

export const translate = (text: string) => catalogue.translate(text);

/** Calls `visit` with each text and each worded attribute, at `node` and under it. */
function walk(node: Node, visit: (node: Node) => void): void {
  if (node.nodeType === Node.TEXT_NODE) visit(node);
  for (const name of ATTRIBUTES) {
    const attribute = (node as Element).getAttributeNode?.(name);
    if (attribute) visit(attribute);
  }
  if (!(node as Element).matches?.(KEPT)) for (const child of node.childNodes) walk(child, visit);
}

/** Translates `root`, and whatever is written into it later. Returns the way back to English. */
export function translateTree(root: Node): () => void {
  const translated = new WeakMap<Node, { english: string; shown: string }>();
  const visit = (node: Node) => {
    const [english, parent] = [node.nodeValue ?? '', node.parentElement];
    if (translated.get(node)?.shown === english || parent?.closest(KEPT)) return;
    const shown = translate(english);
    if (shown === english) return;
    // An option with no value of its own has its text for one.
    if (parent?.localName === 'option') parent.setAttribute('value', (parent as HTMLOptionElement).value);
    translated.set(node, { english, shown });
    node.nodeValue = shown;
  };
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records)
      for (const node of type === 'childList' ? addedNodes : [target]) walk(node, visit);
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES });
  const complain = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.validity.customError) input.setCustomValidity(translate(input.validationMessage));
  };
  root.addEventListener('invalid', complain, true);
  walk(root, visit);
  return () => {
    observer.disconnect();
    root.removeEventListener('invalid', complain, true);
    walk(root, (node) => {
      const { english, shown } = translated.get(node) ?? {};
      if (english && shown === node.nodeValue) node.nodeValue = english;
    });
  };
}
