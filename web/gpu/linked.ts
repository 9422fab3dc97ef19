/** Shaders as the build linked them: each declaration once, and for each entry point the ones that it uses. */
export interface Linked {
  declarations: string[];
  uses: Record<string, number[]>;
}

export const keyOf = (variant: number, isModel: boolean, entry: string) => `${variant}${isModel ? '+' : ''}${entry}`;

/** For the wasm, which asks for each pipeline's WGSL as it builds it. */
export function pipelinesOf(json: string) {
  const { declarations, uses }: Linked = JSON.parse(json);
  return {
    link(variant: number, isModel: boolean, ...entries: string[]): string {
      const used = new Set(entries.flatMap((entry) => uses[keyOf(variant, isModel, entry)] ?? []));
      return [...used].map((index) => declarations[index]).join('\n');
    },
  };
}

export type Pipelines = ReturnType<typeof pipelinesOf>;
