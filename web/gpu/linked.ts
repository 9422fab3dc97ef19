/** Shaders as the build linked them: each declaration once, and for each entry point the ones that it uses. */
export interface Linked {
  declarations: string[];
  uses: Record<string, number[]>;
}

export const keyOf = (variant: number, entry: string) => `${variant}${entry}`;

/**
 * For the wasm, which asks for each pipeline's WGSL as it builds it. `sources` gives what has come so far, and the
 * first of them that has an entry point supplies it.
 */
export function pipelinesOf(sources: (isModel: boolean) => (Linked | undefined)[]) {
  return {
    link(variant: number, isModel: boolean, ...entries: string[]): string {
      const used = entries.flatMap((entry) => {
        const linked = sources(isModel).find((linked) => linked?.uses[keyOf(variant, entry)]);
        return linked?.uses[keyOf(variant, entry)]?.map((index) => linked.declarations[index]);
      });
      return [...new Set(used)].join('\n');
    },
  };
}

export type Pipelines = ReturnType<typeof pipelinesOf>;
