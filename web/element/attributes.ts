// Which attributes are ours, and what is wrong with the names of those that only seem to be.

const OWN = new Set(
  'effect preset state camera time step view cutaway resolution model up clip shader paused controls backend poster alt inspector engaged passive transition'.split(
    ' ',
  ),
);
const OTHERS = /^((data|aria)-|on[a-z]|item|(class|is|exportparts|markdown|width|height|loading|ref|key)$)/;
const FRAMEWORKS = /^(v|x|hx|ng)-|^[^a-z]|[^a-z\d-]/;

/** A value as people type it, where case and stray spaces do not matter. */
export const word = (value: unknown) => `${value ?? ''}`.trim().toLowerCase();

/** In the record of what is wanted, a parameter's key is its name after a dot. */
export const paramKey = (name: string) => `.${name}`;
export const isParamKey = (key: string) => key[0] === '.';
/** Among an embed's supplies, the only parameters are maps. */
export const isFileKey = (key: string) => key === 'model' || key === 'shader' || isParamKey(key);

let globals: Set<string> | undefined;

/** An attribute's key in the record, unless it is HTML's. */
export function keyOf(attribute: string): string | undefined {
  if (OWN.has(attribute)) return attribute;
  if (!globals) {
    globals = new Set();
    for (const property in HTMLElement.prototype) globals.add(property.toLowerCase());
  }
  return globals.has(attribute) || OTHERS.test(attribute) ? undefined : paramKey(attribute);
}

/** The fewest letters to add, drop or change. */
function editDistance(a: string, b: string): number {
  let row = [0, ...[...b].map((_, index) => index + 1)];
  for (const [down, letter] of [...a].entries()) {
    let left = down + 1;
    const next = (other: string, at: number) => {
      left = Math.min(left + 1, (row[at + 1] ?? 0) + 1, (row[at] ?? 0) + +(letter !== other));
      return left;
    };
    row = [left, ...[...b].map(next)];
  }
  return row.at(-1) ?? 0;
}

/**
 * What to say of an attribute that is neither ours nor one of `params`. A framework's is let be, unless it is one of
 * those but for its punctuation. Without `params` there is no effect to ask, and only a near miss is certain.
 */
export function misnamed(attribute: string, params?: string[]): string | undefined {
  const letters = (name: string) => name.replace(/[-_]/g, '');
  const isPlain = !FRAMEWORKS.test(attribute);
  const allowed = isPlain ? Math.min(attribute.length >> 1, params ? 2 : 1) : 0;
  for (let slips = 0; slips <= allowed; slips++) {
    const meant = [...(params ?? []), ...OWN].find((name) => editDistance(letters(attribute), letters(name)) === slips);
    if (meant) return `Unknown attribute "${attribute}". Did you mean "${meant}"?`;
  }
  if (isPlain && params) return `Unknown attribute "${attribute}". This effect's parameters are: ${params.join(', ')}.`;
  return undefined;
}
