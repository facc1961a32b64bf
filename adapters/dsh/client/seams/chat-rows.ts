import {
  createElement as h,
  Fragment,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import type { SlotEntry, Slots } from './slots.js';

/** A turn, as DSH's chat describes it. */
export interface ChatTurn {
  turn: number;
  status: string;
  data: { get(key: 'turn-tail'): { closing: { finalNode: { messageId?: string } } | null } | undefined };
}

/** The row of a message to the agent. */
export interface ChatRow {
  /** The message's id. */
  id: string;
  kind: string;
  data: { source: { kind: string; summary?: string } | null; content?: readonly { text?: string }[] };
  location: { turn?: ChatTurn };
}

export interface RowProps {
  sessionId: string;
  node: ChatRow;
  useSession: <Value>(select: (session: { running: boolean }) => Value) => Value;
}

export const ROW_SLOT = 'conversation.chat.node';
/** Only later 0.2 has it. */
export const USER_ROW_SLOT = 'conversation.chat.user.before';

/** Ahead of DSH's own rows, and clear of the -10 that other plugins pick: two entries at one priority throw. */
const WRAP_PRIORITY = -9;
/** A chain shows one entry, so ours gives way to every other. */
const LAST_IN_CHAIN = 1000;

export function textOfRow({ data }: ChatRow): string {
  return data.content?.map(({ text = '' }) => text).join('') ?? '';
}

/** Calls `read` with an element placed where the component renders, once it is in the page. */
export function useSurroundings<Found>(
  read: (marker: HTMLElement) => Found,
): [marker: ReactElement, found: Found | undefined] {
  const ref = useRef<HTMLElement>(null);
  const [found, setFound] = useState<Found>();
  useLayoutEffect(() => setFound(ref.current ? read(ref.current) : undefined), [read]);
  return [h('span', { ref, hidden: true }), found];
}

/** DSH has no slot there. The row's last button is Copy. */
export function actionLineOf(marker: HTMLElement): HTMLElement | null {
  return [...(marker.closest('[data-chat-flow-key]')?.querySelectorAll('button') ?? [])].at(-1)?.parentElement ?? null;
}

/** Puts its children on the line of the row's copy icon or, if there is none, where it is rendered. */
export function OnActionLine({ children }: { children?: ReactNode }): ReactElement {
  const [marker, line] = useSurroundings(actionLineOf);
  return h(Fragment, null, marker, line === undefined ? null : line ? createPortal(children, line) : children);
}

/** An entry with slots or injected props of its own gets them only when DSH renders it. */
function wrappableEntry(slots: Slots, key: string): SlotEntry | undefined {
  const stock = slots
    .entries(ROW_SLOT)
    .find(({ options }) => options.key === key && (options.priority ?? 0) > WRAP_PRIORITY);
  return stock && !stock.children && !stock.inject && !stock.store ? stock : undefined;
}

/** Renders the row that would show without the kit, and `Addition` after it. */
export function wrapRows(slots: Slots, key: string, Addition: ComponentType<RowProps>): () => void {
  let wrapped: { entry: SlotEntry | undefined; release?: (() => void) | undefined } = { entry: undefined };
  const follow = (): void => {
    const entry = wrappableEntry(slots, key);
    if (entry === wrapped.entry) return;
    wrapped.release?.();
    const Row = (props: RowProps): ReactElement =>
      h(Fragment, null, entry && h(entry.component as ComponentType<RowProps>, props), h(Addition, props));
    wrapped = {
      entry,
      release: entry && slots.fill(ROW_SLOT, { key, priority: WRAP_PRIORITY, locale: entry.locale }, Row),
    };
  };
  const stop = slots.watch(ROW_SLOT, follow);
  return () => {
    stop();
    wrapped.release?.();
  };
}

interface SeatProps extends Omit<RowProps, 'node'> {
  useChat: <Value>(select: (chat: { nodes: { get(key: string): ChatRow | undefined } }) => Value) => Value;
}

const nodeKeyOf = (marker: HTMLElement): string | undefined =>
  marker.closest<HTMLElement>('[data-chat-node-key]')?.dataset.chatNodeKey;

function fillRows(slots: Slots, Addition: ComponentType<RowProps>): () => void {
  // Later 0.2 has a slot inside the row, which for that reason cannot be wrapped. The slot does not name its message.
  const Seat = ({ useChat, ...props }: SeatProps): ReactElement => {
    const [marker, key] = useSurroundings(nodeKeyOf);
    const node = useChat(({ nodes }) => (key === undefined ? undefined : nodes.get(key)));
    return h(Fragment, null, marker, node && h(Addition, { ...props, node }));
  };
  const select = (): true | null => (wrappableEntry(slots, 'user') ? null : true);
  const releases = [
    wrapRows(slots, 'user', Addition),
    // Text sent with a command, as in "/plan it", is a steering row.
    wrapRows(slots, 'steering', Addition),
    slots.fill(USER_ROW_SLOT, { priority: LAST_IN_CHAIN, select }, Seat),
  ];
  return () => releases.forEach((release) => release());
}

/** A row can be wrapped only once, so all that the kit adds to it goes in together. */
const added = new WeakMap<Slots, { additions: ComponentType<RowProps>[]; release?: () => void }>();

function changeAdditions(
  slots: Slots,
  change: (additions: ComponentType<RowProps>[]) => ComponentType<RowProps>[],
): void {
  const known = added.get(slots);
  known?.release?.();
  const additions = change(known?.additions ?? []);
  const All = (props: RowProps): ReactNode => additions.map((Addition, key) => h(Addition, { ...props, key }));
  added.set(slots, additions.length > 0 ? { additions, release: fillRows(slots, All) } : { additions });
}

/** Adds to each row of a message to the agent, without hiding what other plugins add. Returns a function that stops. */
export function addToRows(slots: Slots, Addition: ComponentType<RowProps>): () => void {
  changeAdditions(slots, (additions) => [...additions, Addition]);
  return () => changeAdditions(slots, (additions) => additions.filter((other) => other !== Addition));
}
