import type { ReactiveController, ReactiveElement } from 'lit';
import type { GetRoutes, PostRoutes } from '../../host/contract/api.js';
import type { Topic } from '../../host/contract/changes.js';
import { hostContext } from './contexts.js';
import type { Failure } from './failure.js';
import type { HostClient } from './host-client.js';
import { LiveData, sessionOf, type Reading } from './live-data.js';
import { Provided } from './provided.js';

type Input<Name extends keyof GetRoutes> = GetRoutes[Name]['input'];
type Output<Name extends keyof GetRoutes> = GetRoutes[Name]['output'];

export interface QueryOptions<Name extends keyof GetRoutes, Given> {
  /** The route's input, or undefined while there is nothing to ask. By default, the element's `sessionId`. */
  input?: () => Input<Name> | undefined;
  /** The data as the element's properties give it. While there is any, the host is not asked. */
  given?: () => Given | null | undefined;
  /** The notices that make it read again. By default, those named like the first segment of the route. Null for none. */
  topic?: Topic | null;
  /** For a reply that can change with no notice: asks anew on starting, though another element holds the reply. */
  isVolatile?: boolean;
}

/** Reads a route for an element, and keeps the reply current. It never gives the reply to an earlier input. */
export class QueryController<Name extends keyof GetRoutes, Given = Output<Name>> implements ReactiveController {
  readonly #host: ReactiveElement & { sessionId?: string };
  readonly #name: Name;
  readonly #options: QueryOptions<Name, Given>;
  readonly #provided: Provided<typeof hostContext>;
  #watching: { client: HostClient; key: string; stop: () => void } | undefined;
  #reading: Reading<Output<Name>> = {};

  constructor(host: ReactiveElement & { sessionId?: string }, name: Name, options: QueryOptions<Name, Given> = {}) {
    this.#host = host;
    this.#name = name;
    this.#options = options;
    this.#provided = new Provided(host, hostContext);
    host.addController(this);
  }

  /** The given data, or else the host's last good reply. */
  get value(): Given | Output<Name> | undefined {
    return this.#given ?? this.#current.value;
  }

  /** Why the last request failed. An earlier `value` stays beside it. */
  get failure(): Failure | undefined {
    return this.#current.failure;
  }

  /** Whether the host has yet to give its first reply or failure. */
  get isLoading(): boolean {
    return this.client !== undefined && this.value === undefined && this.failure === undefined;
  }

  /** The host, while it is the source of the data. Changes to the data go to it, or else to the properties. */
  get client(): HostClient | undefined {
    return this.#input === undefined ? undefined : this.#provided.value;
  }

  /** Reads again all that shares this topic and session. Resolves once `value` or `failure` is fresh. */
  async refresh(): Promise<void> {
    await this.#readAgain(this.client, this.#input);
  }

  /** Sends a change to the host and reads the data again. Gives undefined if the data is not the host's. */
  async send<Route extends keyof PostRoutes>(
    route: Route,
    body: PostRoutes[Route]['input'],
  ): Promise<PostRoutes[Route]['output'] | undefined> {
    // Taken now, since the element may show another session by the time of the reply.
    const { client } = this;
    const input = this.#input;
    const reply = await client?.post(route, body);
    await this.#readAgain(client, input);
    return reply;
  }

  /** Resolves once the present input has its `value` or `failure`. */
  async settled(): Promise<void> {
    await this.#host.updateComplete;
    const { client } = this;
    const input = this.#input;
    if (client && input) await LiveData.of(client).settled(this.#name, input);
  }

  hostUpdate(): void {
    if (this.#isWatchingInput) return;
    this.#stop();
    const { client } = this;
    const input = this.#input;
    if (!client || !input || !this.#host.isConnected) return;
    const live = LiveData.of(client);
    if (this.#options.isVolatile) void live.reload(this.#name, input);
    const stop = live.watch(this.#name, input, this.#topic, (reading) => {
      this.#reading = reading;
      this.#host.requestUpdate();
    });
    this.#watching = { client, key: JSON.stringify(input), stop };
  }

  hostDisconnected(): void {
    this.#stop();
  }

  get #given(): Given | undefined {
    return this.#options.given?.() ?? undefined;
  }

  get #input(): Input<Name> | undefined {
    if (this.#given !== undefined) return undefined;
    if (this.#options.input) return this.#options.input();
    const { sessionId } = this.#host;
    return sessionId ? { sessionId } : undefined;
  }

  get #topic(): Topic | null {
    const { topic = this.#name.split('/')[0] as Topic } = this.#options;
    return topic;
  }

  /** False from the moment that a property changes until the next update. */
  get #isWatchingInput(): boolean {
    const watching = this.#watching;
    return watching !== undefined && watching.client === this.client && watching.key === JSON.stringify(this.#input);
  }

  get #current(): Reading<Output<Name>> {
    return this.#isWatchingInput ? this.#reading : {};
  }

  async #readAgain(client: HostClient | undefined, input: Input<Name> | undefined): Promise<void> {
    if (!client || !input) return;
    const live = LiveData.of(client);
    const topic = this.#topic;
    await (topic ? live.refresh([topic], sessionOf(input)) : live.reload(this.#name, input));
  }

  #stop(): void {
    this.#watching?.stop();
    this.#watching = undefined;
    this.#reading = {};
  }
}
