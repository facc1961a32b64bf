import { useCallback, useLayoutEffect, useRef, useSyncExternalStore } from 'react';

/** Knows what is on screen by key, so that one place can stand in for another that DSH did not render. */
export class Presence {
  readonly #members = new Map<string, Set<object>>();
  readonly #listeners = new Map<string, Set<() => void>>();

  /** The member that has been there longest. */
  first(key: string): object | undefined {
    const [first] = this.#members.get(key) ?? [];
    return first;
  }

  count(key: string): number {
    return this.#members.get(key)?.size ?? 0;
  }

  /** Returns a function that takes it away again. */
  add(key: string, member: object): () => void {
    const remove = addTo(this.#members, key, member);
    this.#notify(key);
    return () => {
      remove();
      this.#notify(key);
    };
  }

  subscribe(key: string, listener: () => void): () => void {
    return addTo(this.#listeners, key, listener);
  }

  #notify(key: string): void {
    for (const listener of this.#listeners.get(key) ?? []) listener();
  }
}

function addTo<Item>(sets: Map<string, Set<Item>>, key: string, item: Item): () => void {
  const items = sets.get(key) ?? new Set();
  sets.set(key, items.add(item));
  return () => {
    if (items.delete(item) && items.size === 0) sets.delete(key);
  };
}

function useFact<Fact>(presence: Presence, key: string, read: () => Fact): Fact {
  const subscribe = useCallback((listener: () => void) => presence.subscribe(key, listener), [presence, key]);
  return useSyncExternalStore(subscribe, read);
}

function useFirst(presence: Presence, key: string): object | undefined {
  return useFact(presence, key, () => presence.first(key));
}

/** Counts the component as shown. Returns whether it is the first of its key. */
export function useShown(presence: Presence, key: string): boolean {
  const identity = useRef(null);
  useLayoutEffect(() => presence.add(key, identity), [presence, key]);
  return useFirst(presence, key) === identity;
}

/** Counts the component as shown. Returns whether it is the only one of its key. */
export function useShownAlone(presence: Presence, key: string): boolean {
  useShown(presence, key);
  return useFact(presence, key, () => presence.count(key) === 1);
}

export function useIsShown(presence: Presence, key: string): boolean {
  return useFirst(presence, key) !== undefined;
}
