import type { Embed } from './embed.ts';
import { device } from './loop.ts';
import type { Inspection } from './types.ts';

/** What a new view takes up after its parameters: on a switch of effect, and at the start. */
const PER_EFFECT = ['camera', 'step', 'view'];
const AT_START = [...PER_EFFECT, 'time', 'resolution', 'model', 'shader'];
const OWN_ATTRIBUTES = [
  ...AT_START,
  ...'effect preset state paused controls backend poster alt inspector up clip'.split(' '),
];

/** Whether an attribute can only be meant as a parameter: it is not ours, HTML's or a framework's. */
function isParameter(host: HTMLElement, name: string): boolean {
  if (OWN_ATTRIBUTES.includes(name) || !/^[a-z][a-z\d-]*$/.test(name)) return false;
  if (/^((data|aria|v|x|hx|ng)-|on[a-z]|item|(class|is|exportparts|markdown|width|height|loading|ref|key)$)/.test(name))
    return false;
  for (const property in host) if (property.toLowerCase() === name && property in HTMLElement.prototype) return false;
  return true;
}

/** Makes the view afresh from all the attributes. After a switch of effect, the last one's parameters are let be. */
export function build(host: HTMLElement, embed: Embed): void {
  const switching = !!embed.view;
  const state = host.getAttribute('state');
  let restored = false;
  if (state && !switching) {
    embed.attempt('state', () => {
      embed.restore(state);
      restored = true;
    });
  }
  if (!restored && device) embed.adopt(new device.wasm.View(host.getAttribute('effect') ?? '', 'full'));
  embed.report('effect');
  if (!restored && host.hasAttribute('preset'))
    embed.attempt('preset', () => embed.require().usePreset(presetOf(host)));
  overlay(host, embed, switching);
  for (const name of switching ? PER_EFFECT : AT_START) if (host.hasAttribute(name)) apply(host, embed, name);
  embed.changed();
}

const presetOf = (host: HTMLElement) => host.getAttribute('preset')?.trim() || 'full';

/** Lays the parameter attributes over the preset. They set where things start, so they shift no phase. */
function overlay(host: HTMLElement, embed: Embed, lenient: boolean): void {
  const view = embed.require();
  const known = view.params().map(({ name }: { name: string }) => name);
  view.playing = false;
  for (const name of host.getAttributeNames()) {
    if (known.includes(name) || (!lenient && isParameter(host, name))) apply(host, embed, name);
    else if (isParameter(host, name)) embed.report(name);
  }
  view.playing = !host.hasAttribute('paused');
}

/** Brings the view up to date with one attribute. A bad value is reported and changes nothing. */
export function apply(host: HTMLElement, embed: Embed, name: string): void {
  const view = embed.require();
  const value = host.getAttribute(name);
  const actions: Record<string, () => unknown> = {
    effect() {
      if (value !== null && value.trim().toLowerCase() !== view.effect) build(host, embed);
    },
    preset() {
      view.usePreset(presetOf(host));
      embed.reapplyFiles();
      overlay(host, embed, true);
    },
    state() {
      if (!value) return;
      embed.restore(value);
      overlay(host, embed, true);
    },
    camera: () => view.aim(value ?? ''),
    time: () => view.seek(value ?? 0),
    paused() {
      view.playing = value === null;
    },
    step() {
      const text = value?.trim() ?? '';
      if (!/^\d*$/.test(text))
        throw new Error(`Cannot set step to "${text}". It takes a whole number of steps, from 0.`);
      embed.inspect({ step: text ? Number(text) : undefined });
    },
    view: () => embed.inspect({ view: (value?.trim().toLowerCase() || undefined) as Inspection['view'] }),
    model: () => (value?.trim() ? loadModel(host, embed, value) : embed.unload(name)),
    up: () => embed.loaded.get('model')?.apply(view),
    clip: () => embed.loaded.get('model')?.apply(view),
    shader() {
      if (!value?.trim()) return embed.unload(name);
      return embed.load(name, async (signal) => (await import('./shaders.ts')).loadShader(embed, value, signal));
    },
    resolution() {
      embed.picture.resolution = readResolution(value?.trim().toLowerCase() || 'auto');
    },
  };
  const action = Object.hasOwn(actions, name) ? actions[name] : undefined;
  if (action) {
    embed.attempt(name, action);
    embed.changed();
  } else if (isParameter(host, name)) {
    const known = view.params().some((param: { name: string }) => param.name === name);
    embed.attempt(name, () => (value === null && !known) || embed.set(name, value));
  }
}

export function loadModel(host: HTMLElement, embed: Embed, source: unknown, cancel?: AbortSignal) {
  return embed.load('model', async (superseded) => {
    const [{ load }] = await Promise.all([import('./models/load.ts'), embed.start()]);
    return load(host, embed, source, cancel ? AbortSignal.any([superseded, cancel]) : superseded);
  });
}

function readResolution(text: string): number | undefined {
  const factor = Number(text.replace(/[x%]$/, '')) / (text.endsWith('%') ? 100 : 1);
  if (text === 'auto') return undefined;
  if (factor > 0 && factor < Infinity) return Math.min(factor, 4);
  throw new Error(`Cannot set resolution to "${text}". It takes auto, or a factor above 0, written like 0.5.`);
}
