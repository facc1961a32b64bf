/**
 * The part of a Cordis context that the kit uses. DSH's packages are never imported: their names and module
 * identity differ between releases. Services come from `get`, because reading an undeclared one as a property throws.
 */
export interface Context {
  get(service: string): unknown;
  /** Runs `plugin` whenever all the services are present, without making the kit wait for them. */
  inject(services: string[], plugin: (ctx: Context) => void): unknown;
  /** What `setUp` returns is called when this context ends. */
  effect(setUp: () => () => unknown): unknown;
  /** Offers a service until this context ends, or the returned function is called. */
  provide(service: string, value: unknown): () => unknown;
  on(event: string, listener: (...parameters: never[]) => unknown, options?: { prepend: boolean }): () => unknown;
}
