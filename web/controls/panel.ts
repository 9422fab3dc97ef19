import type { VitrineFx } from '../element/element.ts';
import type { Shell } from '../element/shell.ts';
import type { Param } from '../types.ts';
import inputs from './inputs.css';
import panel from './panel.css';
import { controlOf, follow, makeRow } from './row.ts';

export { showInline } from './inline.ts';

/** Fills an embed's panel with the controls named, or with none named, all of them. */
export function showControls(embed: VitrineFx, shell: Shell, names: string[], signal: AbortSignal): void {
  shell.addStyles(inputs, panel);
  const rebuild = (params: Param[]) => {
    const named = (name: string) => params.find((param) => param.name === name);
    const chosen = names.length ? [...new Set(names)].flatMap((name) => named(name) ?? []) : inOrder(embed, params);
    const rows = new Map(chosen.map((param) => [param.name, makeRow(embed, param)]));
    shell.controls.replaceChildren(...[...rows.values()].map((row) => row.element));
    return rows;
  };
  follow(embed, rebuild, signal);
}

/** The reader's own, the few that matter most, the effect's other own ones, and last what all effects share. */
export function inOrder(embed: VitrineFx, params: Param[]): Param[] {
  const rank = ({ name, group, needsModel }: Param) => {
    const { isDeclared, isMain } = controlOf(embed, name);
    if (isDeclared || isMain) return isDeclared ? -2 : -1;
    return group === params[0]?.group ? 2 : +!!needsModel;
  };
  return params.toSorted((a, b) => rank(a) - rank(b));
}
