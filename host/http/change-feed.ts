import { routes } from '../contract/changes-routes.js';
import type { Changes, Notice, Topic } from '../contract/changes.js';
import { serve, type Route } from './route.js';

/** Shorter than the client's timeout, and long enough to keep an idle browser under three requests a minute. */
const HOLD_MS = 25_000;
/** A page asks again at once, so a longer silence means that none is open. */
const GRACE_MS = 3000;
const REMEMBERED = 200;

interface Announcement {
  topic: Topic;
  sessionId: string | undefined;
}

function noticeOf(announcements: Announcement[]): Notice {
  const topics = [...new Set(announcements.map(({ topic }) => topic))];
  const sessions: Notice['sessions'] = {};
  for (const topic of topics) {
    const named = announcements.filter((each) => each.topic === topic).map(({ sessionId }) => sessionId);
    if (named.every((sessionId) => sessionId !== undefined)) sessions[topic] = [...new Set(named)];
  }
  return { topics, sessions };
}

/** Tells pages what to read again, through a request that is held until something changes. */
export class ChangeFeed {
  readonly routes: Route[] = serve(routes, { changes: ({ after }, { signal }) => this.#next(after, signal) });

  /** Tells a cursor from before a restart. */
  readonly #launch = crypto.randomUUID();
  readonly #recent: Announcement[] = [];
  readonly #waiting = new Set<() => void>();
  readonly #listeners = new Set<(topic: Topic, sessionId: string | undefined) => void>();
  readonly #askListeners = new Set<() => void>();
  #count = 0;
  #lastHeard = -Infinity;

  /** Whether any page is open. */
  get hasDisplay(): boolean {
    return this.#waiting.size > 0 || performance.now() - this.#lastHeard < GRACE_MS;
  }

  /** Name the session whenever the change shows in no other, so that only its data is read again. */
  announce(topic: Topic, sessionId?: string): void {
    this.#count++;
    this.#recent.push({ topic, sessionId });
    if (this.#recent.length > REMEMBERED) this.#recent.shift();
    for (const listener of this.#listeners) listener(topic, sessionId);
    this.release();
  }

  /** For the host's own parts. Returns a function that stops listening. */
  subscribe(listener: (topic: Topic, sessionId: string | undefined) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Reports each time that a page asks, and so is known to be open. Returns a function that stops listening. */
  onAsk(listener: () => void): () => void {
    this.#askListeners.add(listener);
    return () => this.#askListeners.delete(listener);
  }

  /** Answers every held request now. */
  release(): void {
    for (const wake of this.#waiting) wake();
  }

  get #cursor(): string {
    return `${this.#launch}:${this.#count}`;
  }

  async #next(after: string | undefined, signal: AbortSignal): Promise<Changes> {
    const held = after === this.#cursor && !signal.aborted ? this.#hold(signal) : undefined;
    if (!held && !signal.aborted) this.#lastHeard = performance.now();
    for (const listener of this.#askListeners) listener();
    await held;
    if (!signal.aborted) this.#lastHeard = performance.now();
    const [launch, count] = after?.split(':') ?? [];
    const missed = this.#count - Number(count);
    const isKnown = launch === this.#launch && missed >= 0 && missed <= this.#recent.length;
    if (!isKnown) return { cursor: this.#cursor, topics: null, sessions: {} };
    return { cursor: this.#cursor, ...noticeOf(this.#recent.slice(this.#recent.length - missed)) };
  }

  #hold(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', wake);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, HOLD_MS).unref();
      signal.addEventListener('abort', wake);
      this.#waiting.add(wake);
    });
  }
}
