// The inside of a <vitrine-control>.

import { make } from '../dom.ts';
import { word } from '../element/attributes.ts';
import type { VitrineFx } from '../element/element.ts';
import { unknown } from '../errors.ts';
import type { Param } from '../types.ts';
import inline from './inline.css';
import inputs from './inputs.css';
import { follow, makeRow, type Row } from './row.ts';

/** Ties the control to whichever embed has its id, now or later, until `signal` aborts. */
export function showInline(shadow: ShadowRoot, signal: AbortSignal): void {
  const { host } = shadow;
  const [id, name] = [host.getAttribute('for')?.trim() ?? '', word(host.getAttribute('name'))];
  const root = host.getRootNode() as Document | ShadowRoot;
  const page = host.ownerDocument;
  const sheet = new (page.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(inputs + inline);
  shadow.adoptedStyleSheets = [sheet];
  const complain = (text: string) =>
    shadow.replaceChildren(make('span', { class: 'message', part: 'message', role: 'alert' }, text));

  const rebuild = (embed: VitrineFx, params: Param[]) => {
    const rows = new Map<string, Row>();
    const param = params.find((param) => param.name === name);
    const names = params.map((param) => param.name);
    if (!param) complain(unknown('control', name, names));
    else rows.set(name, makeRow(embed, param));
    for (const { element } of rows.values()) shadow.replaceChildren(element);
    return rows;
  };

  let tied: { embed: VitrineFx; following: AbortController } | undefined;
  const look = () => {
    const found = root.getElementById(id);
    const embed = found?.localName === 'vitrine-fx' ? (found as VitrineFx) : undefined;
    if (embed && embed === tied?.embed) return;
    tied?.following.abort();
    tied = embed && { embed, following: new AbortController() };
    if (tied) follow(tied.embed, (params) => rebuild(embed as VitrineFx, params), tied.following.signal);
    else if (page.readyState !== 'loading') complain(`This control needs a vitrine-fx with the id "${id}".`);
  };
  // An embed starts only near the viewport, and its control may get there first. Its failures show in its own place.
  const nearness = new IntersectionObserver(
    (entries) => {
      look();
      const isNear = entries.some(({ isIntersecting }) => isIntersecting);
      if (isNear && !tied?.embed.params.length) tied?.embed.describe().catch(() => {});
    },
    { rootMargin: '200px' },
  );
  nearness.observe(host);
  root.addEventListener('statechange', look, { capture: true, signal });
  page.addEventListener('DOMContentLoaded', look, { signal });
  signal.addEventListener('abort', () => {
    nearness.disconnect();
    tied?.following.abort();
  });
  look();
}
