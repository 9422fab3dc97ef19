// Our parameters as Unity's properties: their names, which are those of our tables, and their values.

import type { Gathered } from '../gather.ts';
import type { Property } from '../kit.ts';
import { numbersOf, pascal } from '../text.ts';

type Named = Pick<Property, 'name' | 'unityName'>;

/** The texture whose Tiling or Offset it is, if it is one. */
export const partOfTexture = ({ unityName = '' }: Named) =>
  unityName.match(/^(\w+) \((Tiling|Offset)\)$/)?.slice(1) as [string, string] | undefined;

/** The tables give the script's own fields no underscore. */
export const isOnComponent = ({ unityName = '' }: Named) => /^[A-Z]\w*$/.test(unityName);

/** Unity's HDR colours count their intensity in stops, so here that is a property of its own. */
export function nameOf(property: Named): string {
  const { name, unityName = '' } = property;
  // A table that has no name for `color` gives `_Color` to another.
  const made = name === 'color' ? '_TintColor' : `_${pascal(name)}`;
  return partOfTexture(property)?.join('') ?? (/^\w+$/.test(unityName) ? unityName : made);
}

/** Its value in Unity, where z is ours turned round and V runs up. */
export function inUnity(property: Property, { kit, properties }: Pick<Gathered, 'kit' | 'properties'>): number[] {
  const [x = 0, y = 0, ...rest] = numbersOf(property);
  const [texture, part] = partOfTexture(property) ?? [];
  if (part === 'Offset') {
    const tiling = properties.find((other) => nameOf(other) === `${texture}Tiling`) as Property;
    return [x, 1 - (numbersOf(tiling)[1] ?? 1) - y];
  }
  if (kit.places?.includes(property.name)) return [x, -y];
  return property.type === 'color' ? [x, y, ...rest] : numbersOf(property);
}
