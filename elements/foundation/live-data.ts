import type { GetRoutes } from '../../host/contract/api.js';
import { concerns, type Notice, type Topic } from '../../host/contract/changes.js';
import { listenForChanges } from './change-listener.js';
import { failureOf, type Failure } from './failure.js';
import type { HostClient } from './host-client.js';

/** A route's reply, kept current. After a failure the last good value stays. */
export interface Reading<Value> {
  value?: Value | undefined;
  failure?: Failure | undefined;
}

interface Query {
  topic: Topic | null;
  sessionId: string | undefined;
  reading: Reading<unknown>;
  listeners: Set<(reading: Reading<never>) => void>;
  fetch(): Promise<unknown>;
  /** Counts requests, so that a slow reply cannot replace a newer one. */
  attempt: number;
  /** Resolves once the newest request has given its reading. */
  newest?: Promise<void>;
}

export function sessionOf(input: object): string | undefined {
  return (input as { sessionId?: string }).sessionId;
}

function keyOf(name: string, input: object): string {
  return JSON.stringify([name, input]);
}

/** Replies of one host that are read again when they change. Any number of watchers of a reply share its requests. */
export class LiveData {
  static readonly #byClient = new WeakMap<HostClient, LiveData>();

  static of(client: HostClient): LiveData {
    const data = LiveData.#byClient.get(client) ?? new LiveData(client);
    LiveData.#byClient.set(client, data);
    return data;
  }

  readonly #client: HostClient;
  readonly #queries = new Map<string, Query>();
  #listening: AbortController | undefined;
  /** Where the host's changes stood before anything was watched. */
  #cursor: string | undefined;

  private constructor(client: HostClient) {
    this.#client = client;
  }

  /**
   * Call it ahead of many first watches. They then need not all be read twice, in case something changed before the
   * listening began. Without an answer in time, they are.
   */
  async prepare(): Promise<void> {
    const changes = await this.#client.get('changes', {}).catch(() => undefined);
    if (!this.#listening) this.#cursor = changes?.cursor;
  }

  /** Returns a function that stops watching. With no topic, no notice makes it read again. */
  watch<Name extends keyof GetRoutes>(
    name: Name,
    input: GetRoutes[Name]['input'],
    topic: Topic | null,
    listener: (reading: Reading<GetRoutes[Name]['output']>) => void,
  ): () => void {
    if (topic) this.#listen();
    const key = keyOf(name, input);
    const known = this.#queries.get(key);
    const query = known ?? {
      topic,
      sessionId: sessionOf(input),
      reading: {},
      listeners: new Set(),
      attempt: 0,
      fetch: () => this.#client.get(name, input),
    };
    this.#queries.set(key, query);
    query.listeners.add(listener);
    if (known) listener(known.reading as Reading<never>);
    else void this.#read(query);

    return () => {
      if (query.listeners.delete(listener) && query.listeners.size === 0) this.#queries.delete(key);
      // A watcher that moves to another reply must not cost the held request.
      queueMicrotask(() => {
        if (this.#queries.size > 0) return;
        this.#listening?.abort();
        this.#listening = undefined;
      });
    };
  }

  /** Reads the topics again. Given a session, it leaves the others alone. */
  refresh(topics: Topic[], sessionId?: string): Promise<void> {
    const named = sessionId === undefined ? [] : topics.map((topic) => [topic, [sessionId]] as const);
    return this.#readAgain({ topics, sessions: Object.fromEntries(named) });
  }

  /** Reads one watched reply again. */
  async reload(name: keyof GetRoutes, input: object): Promise<void> {
    const query = this.#queries.get(keyOf(name, input));
    if (query) await this.#read(query);
  }

  /** Resolves once no request for a watched reply is under way. */
  async settled(name: keyof GetRoutes, input: object): Promise<void> {
    await this.#queries.get(keyOf(name, input))?.newest;
  }

  /** Also whatever failed last time, since the host may be back. */
  async #readAgain(notice: Notice): Promise<void> {
    const isDue = ({ topic, sessionId, reading }: Query): boolean =>
      topic !== null && (concerns(notice, topic, sessionId) || reading.failure !== undefined);
    await Promise.all([...this.#queries.values()].filter(isDue).map((query) => this.#read(query)));
  }

  #listen(): void {
    if (this.#listening) return;
    this.#listening = new AbortController();
    void listenForChanges(this.#client, (notice) => void this.#readAgain(notice), this.#listening.signal, this.#cursor);
    this.#cursor = undefined;
  }

  #read(query: Query): Promise<void> {
    query.newest = this.#request(query);
    return query.newest;
  }

  async #request(query: Query): Promise<void> {
    query.attempt++;
    const { attempt } = query;
    const reading: Reading<unknown> = await query.fetch().then(
      (value) => ({ value }),
      (error: unknown) => ({ value: query.reading.value, failure: failureOf(error) }),
    );
    const isNewest = attempt === query.attempt;
    // An overtaken reply replaces nothing, but is better than going on waiting for the first.
    const isFirst = !reading.failure && query.reading.value === undefined && !query.reading.failure;
    if (isNewest || isFirst) {
      query.reading = reading;
      for (const listener of query.listeners) listener(reading as Reading<never>);
    }
    // Whoever waits for this one expects a fresh reading, which the newer request now brings.
    if (!isNewest) await query.newest;
  }
}
