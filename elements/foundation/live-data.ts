import type { GetRoutes } from '../../host/contract/api.js';
import type { Topic } from '../../host/contract/changes.js';
import { messageOf, type ErrorCode, type KitError } from '../../host/contract/errors.js';
import { listenForChanges } from './change-listener.js';
import type { HostClient } from './host-client.js';

/** A route's reply, kept current. After a failure the last good value stays. */
export interface Reading<Value> {
  value?: Value | undefined;
  error?: string | undefined;
  code?: ErrorCode | undefined;
}

interface Query {
  topic: Topic;
  reading: Reading<unknown>;
  listeners: Set<(reading: Reading<never>) => void>;
  fetch(): Promise<unknown>;
  /** Counts requests, so that a slow reply cannot replace a newer one. */
  attempt: number;
  /** Resolves once the newest request has given its reading. */
  newest?: Promise<void>;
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

  private constructor(client: HostClient) {
    this.#client = client;
  }

  /** Returns a function that stops watching. */
  watch<Name extends keyof GetRoutes>(
    name: Name,
    input: GetRoutes[Name]['input'],
    topic: Topic,
    listener: (reading: Reading<GetRoutes[Name]['output']>) => void,
  ): () => void {
    this.#listen();
    const key = JSON.stringify([name, input]);
    const known = this.#queries.get(key);
    const query = known ?? {
      topic,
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

  /** Reads again what belongs to the topics, or everything, and whatever failed last time. */
  async refresh(topics: Topic[] | null): Promise<void> {
    const isDue = ({ topic, reading }: Query): boolean =>
      !topics || topics.includes(topic) || reading.error !== undefined;
    await Promise.all([...this.#queries.values()].filter(isDue).map((query) => this.#read(query)));
  }

  #listen(): void {
    if (this.#listening) return;
    this.#listening = new AbortController();
    void listenForChanges(this.#client, (topics) => void this.refresh(topics), this.#listening.signal);
  }

  #read(query: Query): Promise<void> {
    query.newest = this.#request(query);
    return query.newest;
  }

  async #request(query: Query): Promise<void> {
    const attempt = ++query.attempt;
    const reading = await query.fetch().then(
      (value) => ({ value }),
      (error: unknown) => ({ value: query.reading.value, error: messageOf(error), code: (error as KitError).code }),
    );
    // Whoever waits for this one expects a fresh reading, which the newer request now brings.
    if (attempt !== query.attempt) return query.newest;
    query.reading = reading;
    for (const listener of query.listeners) listener(reading as Reading<never>);
  }
}
