import { useSyncExternalStore } from 'react';

/** A value that components in several slots follow. */
export class Store<Value> {
  readonly #listeners = new Set<() => void>();

  constructor(public value: Value) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  set(value: Value): void {
    this.value = value;
    for (const listener of this.#listeners) listener();
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, () => store.value);
}
