import type { Embed } from './embed.ts';
import { device } from './loop.ts';

/** The element's own attributes, in the order that they apply. Parameters come after the first three. */
export const OWN_ATTRIBUTES = ['effect', 'preset', 'state', 'camera', 'time', 'resolution', 'paused', 'controls', 'backend', 'poster', 'alt'];

/** Whether an attribute can only be meant as a parameter: it is not ours, HTML's or a framework's. */
function isParameter(host: HTMLElement, name: string): boolean {
  if (OWN_ATTRIBUTES.includes(name) || !/^[a-z][a-z\d-]*$/.test(name)) return false;
  if (/^((data|aria|v|x|hx|ng)-|on[a-z]|item|(class|is|exportparts|markdown|width|height|loading|ref|key)$)/.test(name)) return false;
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
  if (!restored && host.hasAttribute('preset')) embed.attempt('preset', () => embed.require().usePreset(presetOf(host)));
  overlay(host, embed, switching);
  for (const name of switching ? ['camera'] : ['camera', 'time', 'resolution']) if (host.hasAttribute(name)) apply(host, embed, name);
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
      if (value?.trim().toLowerCase() !== view.effect) build(host, embed);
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

function readResolution(text: string): number | undefined {
  const factor = Number(text.replace(/[x%]$/, '')) / (text.endsWith('%') ? 100 : 1);
  if (text === 'auto') return undefined;
  if (factor > 0 && factor < Infinity) return Math.min(factor, 4);
  throw new Error(`Cannot set resolution to "${text}". It takes auto, or a factor above 0, written like 0.5.`);
}
