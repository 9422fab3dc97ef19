/** Shaders as the build linked them: each declaration once, and for each entry point the ones that it uses. */
export interface Linked {
  declarations: string[];
  uses: Record<string, number[]>;
}

export const keyOf = (variant: number, entry: string) => `${variant}${entry}`;

/** For the wasm, which asks for each pipeline's WGSL as it builds it. `later` gives those that have come since. */
export function pipelinesOf(json: string, later = (_isModel: boolean): (Linked | undefined)[] => []) {
  const own: Linked = JSON.parse(json);
  return {
    link(variant: number, isModel: boolean, ...entries: string[]): string {
      const usedIn = (linked?: Linked) =>
        entries.flatMap((entry) => linked?.uses[keyOf(variant, entry)] ?? []).map((at) => linked?.declarations[at]);
      return [...new Set([isModel ? undefined : own, ...later(isModel)].flatMap(usedIn))].join('\n');
    },
  };
}

export type Pipelines = ReturnType<typeof pipelinesOf>;
