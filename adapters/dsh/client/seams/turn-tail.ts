import { createElement as h, Fragment, type ReactElement, type ReactNode } from 'react';
import type { ChatTurn } from './chat-rows.js';
import type { SlotEntry, Slots } from './slots.js';

/** A chain in 0.1 and a list in 0.2. A turn that never ended has none. */
export const TURN_TAIL = 'conversation.chat.turnTail';

/** The kit's rows at a turn's end, from the top. They follow DSH's own, and come before the answer's action strip. */
const ROWS = ['changes', 'checkpoint', 'redo', 'retry'] as const;
type RowName = (typeof ROWS)[number];

export interface TailProps {
  sessionId: string;
  turn: ChatTurn;
}

type Row = (props: TailProps) => ReactNode;

const FIRST_IN_CHAIN = -1000;
const LAST_IN_LIST = 1000;

/** Only DSH can render an entry that has slots of its own. */
const isWrappable = (entry: SlotEntry): boolean => !entry.children;

/**
 * A chain shows only the first entry that matches. So each of the others gets a twin ahead of it, which matches when it
 * would, is given the same props, and renders it and then the kit's rows. One more entry takes the turns that are left.
 */
class WrappedChain {
  readonly #rows = new Map<RowName, Row>();
  #others: SlotEntry[] = [];
  #releases: (() => void)[] = [];

  constructor(private readonly slots: Slots) {}

  add(name: RowName, Row: Row): () => void {
    this.#rows.set(name, Row);
    this.#wrap();
    const stop = this.slots.watch(TURN_TAIL, () => this.#follow());
    return () => {
      stop();
      this.#rows.delete(name);
      this.#wrap();
    };
  }

  #findOthers(): SlotEntry[] {
    return this.slots.entries(TURN_TAIL).filter(({ options }) => (options.priority ?? 0) > FIRST_IN_CHAIN);
  }

  #follow(): void {
    const others = this.#findOthers();
    if (others.length !== this.#others.length || others.some((entry, index) => entry !== this.#others[index]))
      this.#wrap();
  }

  #wrap(): void {
    for (const release of this.#releases.splice(0)) release();
    if (this.#rows.size === 0) return;
    this.#others = this.#findOthers();
    this.#releases = [...this.#others, undefined].flatMap((entry, index) =>
      entry && !isWrappable(entry) ? [] : this.#fillTwin(entry, index),
    );
  }

  #fillTwin(entry: SlotEntry | undefined, index: number): () => void {
    const ahead = this.#others.slice(0, index).filter((other) => !isWrappable(other));
    const select = (owner: object): unknown => {
      if (ahead.some((other) => other.select?.(owner) !== null)) return null;
      return entry ? entry.select?.(owner) : true;
    };
    const rows = ROWS.map((name) => [name, this.#rows.get(name)] as const);
    const Twin = (props: TailProps): ReactElement =>
      h(
        Fragment,
        null,
        entry && h(entry.component as Row, props),
        rows.map(([key, Row]) => Row && h(Row, { key, sessionId: props.sessionId, turn: props.turn })),
      );
    const { locale, inject, store } = entry ?? {};
    const priority = FIRST_IN_CHAIN - this.#others.length + index;
    return this.slots.fill(TURN_TAIL, { priority, select, locale, inject, store }, Twin);
  }
}

const chains = new WeakMap<Slots, WrappedChain>();

/**
 * Adds a row to the end of every turn, beside whatever DSH and other plugins show there. A row with nothing to show
 * must render nothing, since even an empty element takes a gap. Returns a function that takes it away.
 */
export function addToTurnTail(slots: Slots, name: RowName, Row: Row): () => void {
  return slots.whenDeclared(TURN_TAIL, () => {
    if (slots.kindOf(TURN_TAIL) !== 'chain')
      return slots.fill(TURN_TAIL, { id: `review-kit-${name}`, order: LAST_IN_LIST + ROWS.indexOf(name) }, Row);
    const chain = chains.get(slots) ?? new WrappedChain(slots);
    chains.set(slots, chain);
    return chain.add(name, Row);
  });
}
