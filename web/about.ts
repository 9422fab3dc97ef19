import { effects } from '#build/files';
import { ownText } from './download.ts';
import type { Description } from './types.ts';

export interface About extends Omit<Description, 'steps'> {
  steps: Record<string, string>;
  /** The WGSL that follows the effect's own. */
  library: string;
}

/** An effect's prose and readable WGSL. */
export async function about(effect: string): Promise<About> {
  return JSON.parse(await ownText(effects.get(effect)?.about as URL));
}
