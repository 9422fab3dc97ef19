/** Shaders as the build linked them: each declaration once, and for each entry point the ones that it uses. */
export interface Linked {
  declarations: string[];
  uses: Record<string, number[]>;
}

export const keyOf = (variant: number, entry: string) => `${variant}${entry}`;

/** For the wasm, which asks for each pipeline's WGSL as it builds it. Those for a model come with the first model. */
export function pipelinesOf(json: string, forModel?: () => Linked | undefined) {
  const own: Linked = JSON.parse(json);
  return {
    link(variant: number, isModel: boolean, ...entries: string[]): string {
      const { declarations, uses } = (isModel && forModel?.()) || own;
      const used = new Set(entries.flatMap((entry) => uses[keyOf(variant, entry)] ?? []));
      return [...used].map((index) => declarations[index]).join('\n');
    },
  };
}

export type Pipelines = ReturnType<typeof pipelinesOf>;
