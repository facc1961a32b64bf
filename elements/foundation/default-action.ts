import type { ReactiveController, ReactiveElement } from 'lit';
import type { AwaitableEvent } from './kit-event.js';

type EventType = keyof HTMLElementEventMap;

export interface DefaultActionOptions<Request> {
  act: (event: Request) => void;
  /** Whether the element can carry out this request now. By default it can. */
  accepts?: (event: Request) => boolean;
  /** Of the elements that accept, the lowest rank acts, and of those the nearest. By default 0. */
  rank?: number | ((event: Request) => number);
}

interface Bid {
  rank: number;
  distance: number;
  act: () => void;
}

/** The elements that would act on each event that is being dispatched. */
const bidsByEvent = new WeakMap<Event, Bid[]>();

const isProvider = (target: EventTarget): boolean => (target as Element).localName === 'review-kit-provider';

function ancestorsOf(node: Node): Node[] {
  const parent = node instanceof ShadowRoot ? node.host : ((node as Element).assignedSlot ?? node.parentNode);
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** What holds the elements that work with this one: its provider or, where there is none, its parent. */
export function scopeOf(element: Element): ParentNode | null {
  return (ancestorsOf(element).find(isProvider) as Element | undefined) ?? element.parentNode;
}

/** Lets the best bid act once every listener of the page has had its turn, unless one of them took the event. */
function collectBids(event: Event): Bid[] {
  const bids: Bid[] = [];
  bidsByEvent.set(event, bids);
  function onLast(heard: Event): void {
    if (heard !== event || event.defaultPrevented || (event as Partial<AwaitableEvent<unknown>>).isVouchedFor) return;
    bids.sort((a, b) => a.rank - b.rank || a.distance - b.distance)[0]?.act();
  }
  // Added while the event is on its way, so it is the last listener of the last target.
  addEventListener(event.type, onLast);
  queueMicrotask(() => removeEventListener(event.type, onLast));
  return bids;
}

/**
 * Makes an element carry out the requests of others under its provider or, where there is none, under its parent.
 * A listener of the page takes a request over with `preventDefault`, `waitUntil` or `stopPropagation`.
 */
export class DefaultAction<Type extends EventType> implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #type: Type;
  readonly #options: DefaultActionOptions<HTMLElementEventMap[Type]>;
  #scope: Node | null = null;
  #latest: Event | undefined;

  constructor(host: ReactiveElement, type: Type, options: DefaultActionOptions<HTMLElementEventMap[Type]>) {
    this.#host = host;
    this.#type = type;
    this.#options = options;
    host.addController(this);
  }

  /** Call it when the page does the work through the element's own method, so that it is not done twice. */
  standDown(): void {
    if (this.#latest) bidsByEvent.get(this.#latest)?.splice(0);
  }

  hostConnected(): void {
    this.#scope = scopeOf(this.#host);
    this.#scope?.addEventListener(this.#type, this.#bid, true);
  }

  hostDisconnected(): void {
    this.#scope?.removeEventListener(this.#type, this.#bid, true);
  }

  readonly #bid = (event: Event): void => {
    const { act, accepts, rank = 0 } = this.#options;
    const request = event as HTMLElementEventMap[Type];
    if (accepts?.(request) === false) return;
    const path = event.composedPath();
    const lineage = [this.#host, ...ancestorsOf(this.#host)];
    // What happens under another provider may concern another host.
    if (path.find(isProvider) !== lineage.find(isProvider)) return;
    this.#latest = event;
    const distance = path.findIndex((target) => lineage.includes(target as Node));
    const bid = { rank: typeof rank === 'number' ? rank : rank(request), distance, act: () => act(request) };
    (bidsByEvent.get(event) ?? collectBids(event)).push(bid);
  };
}
