import { createElement as h, type ComponentType, type ReactElement } from 'react';
import type { SlotEntry, Slots } from './slots.js';

/**
 * Draws some of the rows under a key, and leaves the others to the entry that would show without the kit, with all
 * that it asks DSH for. Only DSH can render its fallback, or an entry with slots of its own, so those are left alone.
 */
export function drawSome(
  slots: Slots,
  slot: string,
  { key, priority }: { key: string; priority: number },
  draw: (props: never) => ReactElement | undefined,
): () => void {
  let stock: SlotEntry | undefined;
  let release: (() => void) | undefined;
  const stop = slots.watch(slot, () => {
    const next = slots.entries(slot).find(({ options }) => options.key === key && (options.priority ?? 0) > priority);
    if (next === stock) return;
    release?.();
    release = undefined;
    stock = next;
    if (!next || next.children) return;
    const { component, locale, inject, store } = next;
    const Row = (props: object): ReactElement => draw(props as never) ?? h(component as ComponentType, props);
    release = slots.fill(slot, { key, priority, locale, inject, store }, Row);
  });
  return () => {
    stop();
    release?.();
  };
}
