// Random lives for an embed, each with the values that docs/api.md says it ends with.

const link = (state) => Buffer.from(JSON.stringify({ version: 1, preset: 'classic', ...state })).toString('base64url');
const LINKS = new Map(
  [
    { effect: 'liquid', params: { fill: 0.8 }, camera: [20, 30, 1] },
    { effect: 'xray', params: { exposure: 0.7 } },
  ].map((state) => [link(state), state.effect]),
);

/** By attribute: good values, and bad ones. Null removes it. */
const ATTRIBUTES = {
  effect: [['crack', 'liquid', 'xray', ' Water'], ['crak']],
  preset: [['classic', 'classic', 'Classic', 'full'], ['fancy']],
  state: [[null, null, ...LINKS.keys()], ['junk']],
  camera: [[null, '40 25 1.2', '-30 10 0.8'], ['left']],
  time: [[null, '2', '7.5'], ['soon']],
  view: [[null, null, 'normal'], ['inside']],
  resolution: [[null, '1', '0.75'], ['0']],
  controls: [[null, 'exposure', 'color exposure'], ['nothing']],
  model: [
    [null, '/ring.obj', '/spin.glb'],
    ['/gone.obj', '/junk.bin'],
  ],
  up: [[null, 'y', 'z'], []],
  shader: [[null], ['/gone.wgsl']],
  'body-map': [[null, '/green.png'], ['/junk.bin']],
  color: [[null, 'teal', '#f80'], ['blurple']],
  exposure: [[null, '1.5', '60%'], ['0,6']],
  fill: [[null, '0.3'], ['half']],
  depth: [[null, '2'], ['deep']],
  colour: [[null], ['red']],
};
const SHARED = { color: [null, 'gold', 'orchid'], exposure: [null, 0.8, 2] };
/** What `set` may be given, by effect. */
const SETTABLE = {
  crack: { ...SHARED, depth: [null, 4] },
  liquid: { ...SHARED, fill: [null, 0.15, 0.9] },
  xray: { ...SHARED, 'body-map': [null, '/blue.png'] },
  water: SHARED,
};
const NOT_PARAMETERS = ['model', 'time'];

/** The rules, written apart from the element: the later word wins, and a new effect or preset drops `set`'s values. */
class Record {
  attributes = {};
  calls = new Map();
  steps = [];
  bad = new Set();
  effect;
  #ownEffect;
  #linkedEffect;
  /** Calls that go as soon as a bad preset is mended. */
  #doomed;

  write(name, value, isGood = true) {
    this.steps.push(['attribute', name, value]);
    if (value === null && !(name in this.attributes)) return;
    if (value === null) delete this.attributes[name];
    else this.attributes[name] = value;
    this.bad[isGood ? 'delete' : 'add'](name);
    this.calls.delete(name);
    if (name === 'preset' && !this.#linkedEffect) this.#doomed ??= new Set(this.calls.values());
    if (isGood && name === 'state') {
      this.#linkedEffect = LINKS.get(value);
      if (value) this.#dropCalls(([, key]) => key !== 'body-map');
    }
    if (name === 'effect') this.#ownEffect = isGood ? value.trim().toLowerCase() : undefined;
    const effect = this.#linkedEffect ?? this.#ownEffect ?? this.effect;
    if (effect !== this.effect) {
      this.#dropCalls(() => true);
      // An effect that is replaced in the same task was never there.
      this.steps.push(['wait', 0]);
    }
    this.effect = effect;
    if (this.#doomed && (this.#linkedEffect || !this.bad.has('preset'))) {
      this.#dropCalls((call) => this.#doomed.has(call));
      this.#doomed = undefined;
    }
  }

  call(key, step) {
    this.steps.push(step);
    this.calls.set(key, step);
  }

  #dropCalls(isDropped) {
    for (const [key, call] of this.calls) if (!NOT_PARAMETERS.includes(key) && isDropped(call)) this.calls.delete(key);
  }

  get values() {
    return { attributes: { ...this.attributes }, calls: [...this.calls.values()] };
  }
}

function seeded(seed) {
  let state = seed * 0x9e3779b1;
  return () => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39) | 0;
    return (state >>> 8) / 2 ** 24;
  };
}

/** `steps` leave bad values in place, with `spoilt` as the result; `mending` puts those right, with `mended`. */
export function makeStory(seed, length = 45) {
  const random = seeded(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  const record = new Record();
  const mend = (name) => record.write(name, pick(ATTRIBUTES[name][0]));
  const change = (name = pick(Object.keys(ATTRIBUTES))) => {
    const [, bad] = ATTRIBUTES[name];
    if (bad.length && random() < 0.3) record.write(name, pick(bad), false);
    else mend(name);
  };
  const set = () => {
    const [name, values] = pick(Object.entries(SETTABLE[record.effect]));
    record.call(name, ['set', name, pick(values)]);
  };
  const other = (...step) => record.steps.push(step);
  const moves = [
    ...Array(5).fill(change),
    () => change(pick(['effect', 'preset'])),
    set,
    set,
    () => record.call('time', ['time', pick([1, 4])]),
    () => record.call('model', ['model', pick([null, '/ring.obj', '/spin.glb'])]),
    () => pick([() => other('refused'), () => other('ask', pick(['describe', 'snapshot']))])(),
    () => other(pick(['detach', 'attach', 'attach'])),
    () => other('failFetches', pick([1, 2, 9])),
    () => other('breakGpu', pick(['loss', 'loss', 'throwingPasses', 'refusedPipelines'])),
  ];

  mend('effect');
  record.write('preset', 'classic');
  const opening = record.values.attributes;
  record.steps = [];
  for (let count = 0; count < length; count++) {
    pick(moves)();
    if (random() < 0.5) other('wait', pick([0, 0, 10, 60, 250]));
  }
  other('attach');
  // These leave the last good effect showing, which a fresh embed does not have.
  for (const name of ['effect', 'state']) if (record.bad.has(name)) mend(name);
  const [steps, spoilt] = [record.steps.splice(0), record.values];
  for (const name of [...record.bad].sort(() => random() - 0.5)) mend(name);
  if (record.effect === 'crack') record.write('shader', pick([null, '/green.wgsl']));
  return { opening, steps, spoilt, mending: record.steps, mended: record.values };
}
