// The present picture as a link, a file or a tag. docs/state.md has the format that they share.

import type { VitrineFx } from '../element/element.ts';
import type { State } from '../types.ts';

/** The embed's state, with the moment if it is paused. */
export function savedState(embed: VitrineFx): State {
  return { ...embed.state, ...(embed.paused && { time: embed.time }) };
}

export const base64url = (binary: string) => btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

export const linkText = (state: State) => base64url(JSON.stringify(state));

/** A sentence about the files that a link cannot carry; empty if there are none. */
export function leftOut(embed: VitrineFx): string {
  const kinds = Object.keys(embed.files)
    .filter((source) => source !== 'shader')
    .map((source) => (source === 'model' ? 'your model' : `your ${source} texture`));
  return kinds.length ? ` It leaves out ${new Intl.ListFormat('en').format(kinds)}.` : '';
}

function tag(attributes: Record<string, unknown>): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const text = [value]
        .flat()
        .join(' ')
        .replace(/[&"<>]/g, (letter) => `&#${letter.charCodeAt(0)};`);
      return text ? ` ${name}="${text}"` : ` ${name}`;
    });
  return `<vitrine-fx${written.join('')}></vitrine-fx>`;
}

/** The shortest markup that gives the present picture. Without `urls`, files appear under their own names. */
export function snippet(embed: VitrineFx, script: string, urls?: Record<string, string>): string {
  const { version, effect, preset, params: all, declared, camera, time, inspector, ...unwritable } = savedState(embed);
  const params = Object.fromEntries(
    Object.entries(all ?? {}).filter(([name]) => embed.params.some((param) => param.name === name)),
  );
  const { open: _, step, view, ...edits } = inspector ?? {};
  const ownPreset = preset === 'full' ? undefined : preset;
  const rest = { ...unwritable, ...(Object.keys(edits).length && { inspector: edits }) };
  const state = Object.keys(rest).length
    ? { state: linkText({ version, effect, preset: ownPreset, ...rest }) }
    : { effect, preset: ownPreset };

  const { files } = embed;
  const forModel = files.model
    ? { up: embed.getAttribute('up') ?? undefined, clip: embed.getAttribute('clip') ?? undefined }
    : {};
  const clock = time === undefined ? {} : { paused: '', time: time || undefined };
  const named = urls ?? { ...files, ...(files.shader && { shader: `${effect}.wgsl` }) };
  return `<script type="module" src="${script}"></script>\n${tag({ ...state, ...params, camera, ...clock, step, view, ...named, ...forModel })}`;
}
