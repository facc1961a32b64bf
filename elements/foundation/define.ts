/** Registers an element unless its tag is taken, as it is when a runtime loads the kit a second time. */
export function define(tag: keyof HTMLElementTagNameMap, element: CustomElementConstructor): void {
  // Absent on a server, where the React bridge may be imported too.
  const registry = globalThis.customElements as CustomElementRegistry | undefined;
  if (registry && !registry.get(tag)) registry.define(tag, element);
}
