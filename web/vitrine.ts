import { VitrineFx } from './element/element.ts';

export type * from './types.ts';
export { VitrineFx };

declare global {
  interface HTMLElementTagNameMap {
    'vitrine-fx': VitrineFx;
  }
}

// A server has no registry, and a second copy of this script finds the name taken.
if (globalThis.customElements && !customElements.get('vitrine-fx')) customElements.define('vitrine-fx', VitrineFx);
