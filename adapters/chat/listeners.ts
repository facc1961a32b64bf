/** What the host has registered with one call of a port. */
export class Listeners<Listener> extends Set<Listener> {
  /** Returns a disposer. */
  readonly listen = (listener: Listener): (() => void) => {
    this.add(listener);
    return () => void this.delete(listener);
  };
}
