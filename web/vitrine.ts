import { VitrineControl } from './element/control.ts';
import { VitrineFx } from './element/element.ts';

export type * from './types.ts';
export { VitrineControl, VitrineFx };

declare global {
  interface HTMLElementTagNameMap {
    'vitrine-fx': VitrineFx;
    'vitrine-control': VitrineControl;
  }
}

// A server has no registry, and a second copy of this script finds the name taken.
for (const [name, element] of Object.entries({ 'vitrine-fx': VitrineFx, 'vitrine-control': VitrineControl }))
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
