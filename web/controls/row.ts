import { type Control, controls } from '#build/controls';
import { gathered, make } from '../dom.ts';
import type { VitrineFx } from '../element/element.ts';
import { messageOf } from '../errors.ts';
import type { Param, ParamValue } from '../types.ts';
import { onSlide, slide } from './slider.ts';

/** One parameter's control, made from its row of the Rust table. */
export interface Row {
  element: HTMLElement;
  /** Shows the parameter as it now stands. */
  update(param: Param): void;
}

export const controlOf = (embed: VitrineFx, name: string): Control & { isDeclared?: true } =>
  controls[embed.effect ?? '']?.[name] ?? { label: labelOf(name), isDeclared: true };

const labelOf = (name: string) => name.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());

/** These four go through their own exported setters; the rest through `set`. */
function send(embed: VitrineFx, name: string, value: ParamValue): void {
  const layer = { 'uv-animation-1': 1 as const, 'uv-animation-2': 2 as const }[name];
  if (name === 'color') embed.setColor(`${value}`);
  else if (name === 'depth' && typeof value === 'number') embed.setDepth(value);
  else if (name === 'fill' && typeof value === 'number') embed.setFillLevel(value);
  else if (layer && Array.isArray(value)) embed.setUvAnimation(layer, ...value);
  else steadily(embed, name, () => embed.set(name, value));
}

/** To a reader, a change of `speed` or `turntable` is no reason for a paused scene to jump. */
export function steadily(embed: VitrineFx, name: string, change: () => void): void {
  if (name === 'speed' || name === 'turntable') embed.withoutJump(change);
  else change();
}

interface Widgets {
  inputs: (HTMLInputElement | HTMLSelectElement)[];
  read(): ParamValue;
  show(value: ParamValue): void;
}

function slider({ min, max, step }: Partial<Param>, label?: string): HTMLInputElement {
  return make('input', { type: 'range', min, max, step, part: 'slider', 'aria-label': label });
}

/** The track runs from 0 to 1, and assistive technology is told the value itself. */
function logarithmicWidgets({ min = 1, max = 1 }: Param): Widgets {
  const input = slider({ min: 0, max: 1, step: 0.01 });
  return {
    inputs: [input],
    read: () => +(min * (max / min) ** input.valueAsNumber).toPrecision(3),
    show(value) {
      slide(input, Math.log(Number(value) / min) / Math.log(max / min));
      input.ariaValueText = `${value}`;
    },
  };
}

function widgetsFor(param: Param, { isLogarithmic }: Control): Widgets {
  if (isLogarithmic) return logarithmicWidgets(param);
  if (param.type === 'choice') {
    const select = make(
      'select',
      { part: 'select' },
      ...(param.options ?? []).map((option) => make('option', {}, option)),
    );
    return { inputs: [select], read: () => select.value, show: (value) => Object.assign(select, { value }) };
  }
  if (param.type === 'color') {
    const swatch = make('input', { type: 'color', part: 'swatch' });
    const alpha = slider({ min: 0, max: 255, step: 1 }, `${param.name} opacity`);
    return {
      inputs: param.alpha ? [swatch, alpha] : [swatch],
      read: () => swatch.value + alpha.valueAsNumber.toString(16).padStart(2, '0'),
      show(value) {
        swatch.value = `${value}`.slice(0, 7);
        slide(alpha, Number.parseInt(`${value}`.slice(7) || 'ff', 16));
      },
    };
  }
  const sliders =
    param.type === 'vec2' ? ['x', 'y'].map((axis) => slider(param, `${param.name} ${axis}`)) : [slider(param)];
  return {
    inputs: sliders,
    read: () =>
      sliders.length > 1
        ? (sliders.map((input) => input.valueAsNumber) as [number, number])
        : Number(sliders[0]?.value),
    show: (value) => sliders.forEach((input, axis) => void slide(input, Number([value].flat()[axis]))),
  };
}

function mapWidgets(useImage: (file: File) => void): Widgets {
  const picker = make('input', {
    type: 'file',
    accept: 'image/png,image/jpeg,image/webp,image/avif,.ktx2',
    part: 'file',
  });
  picker.onchange = () => {
    if (picker.files?.[0]) useImage(picker.files[0]);
    picker.value = '';
  };
  return { inputs: [picker], read: () => '', show: () => {} };
}

export function makeRow(
  embed: VitrineFx,
  param: Param,
  useImage = (file: File): unknown => embed.set(param.name, file),
): Row {
  const { name, type } = param;
  const control = controlOf(embed, name);
  const { inputs, read, show } = type === 'texture' ? mapWidgets(useImage) : widgetsFor(param, control);
  const id = `control-${name}`;
  inputs[0]?.setAttribute('id', id);
  const typed = make('input', {
    class: 'value',
    part: 'value',
    'aria-label': `${name} value`,
    spellcheck: 'false',
    autocomplete: 'off',
  });
  typed.hidden = type === 'choice';
  typed.readOnly = type === 'texture';

  const changed = () => send(embed, name, read());
  for (const input of type === 'texture' ? [] : inputs) {
    if (input.type === 'range') onSlide(input as HTMLInputElement, changed);
    else input.addEventListener('input', changed);
  }
  typed.oninput = () => typed.setCustomValidity('');
  typed.onchange = () => {
    try {
      send(embed, name, typed.value);
      // Text that means the value which it already has changes nothing, and is tidied all the same.
      update(embed.params.find((param) => param.name === name) ?? param);
    } catch (error) {
      typed.setCustomValidity(messageOf(error));
      typed.reportValidity();
    }
  };

  const label = make('label', { for: id, part: 'label' }, control.label, ' ', make('code', { part: 'name' }, name));
  const element = make(
    'div',
    { class: 'control', part: 'control', 'data-name': name, 'data-type': type },
    label,
    make('span', { class: 'widgets' }, ...inputs),
    typed,
  );
  const update = ({ enabled, default: preset = '' }: Param) => {
    const value = embed.get(name);
    show(value);
    const short = (part: unknown) => (typeof part === 'number' ? +part.toFixed(3) : part);
    typed.value = [value].flat().map(short).join(' ') || 'built in';
    typed.title = typed.value;
    typed.setCustomValidity('');
    for (const input of [...inputs, typed]) input.disabled = !enabled;
    element.hidden = !!param.needsModel && !enabled;
    element.classList.toggle('disabled', !enabled);
    element.classList.toggle('changed', `${value}` !== `${preset}`);
  };
  update(param);
  return { element, update };
}

/** Keeps rows in step with the embed. `rebuild` is called for a new effect, or a shader's new parameters. Stops when `signal` aborts. */
export function follow(embed: VitrineFx, rebuild: (params: Param[]) => Map<string, Row>, signal?: AbortSignal): void {
  let builtFor = '';
  let rows = new Map<string, Row>();
  let shown = new Map<string, string>();
  let prepared = '';
  const update = () => {
    const { params } = embed;
    if (signal?.aborted || !params.length) return;
    const { effect } = embed;
    const outline = `${effect} ${params.map(({ name, min, max }) => [name, min, max])}`;
    if (builtFor !== outline) [builtFor, rows, shown] = [outline, rebuild(params), new Map()];
    if (prepared !== `${effect} ${embed.get('scene')}`) {
      prepared = `${effect} ${embed.get('scene')}`;
      // Its failures are shown in place already.
      embed.prepareControls().catch(() => {});
    }
    // Rows that have not changed are left alone, so that what the reader is typing stays.
    for (const param of params) {
      const now = [embed.get(param.name), param.default, param.enabled].join();
      if (shown.get(param.name) !== now) rows.get(param.name)?.update(param);
      shown.set(param.name, now);
    }
  };
  embed.addEventListener('statechange', gathered(update), { signal });
  update();
}
