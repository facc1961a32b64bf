import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { GetRoutes } from '../../host/contract/api.js';
import type { Topic } from '../../host/contract/changes.js';
import { hostContext } from './contexts.js';
import type { HostClient } from './host-client.js';
import { LiveData, type Reading } from './live-data.js';

/** A route that shares its name with the topic of its changes. */
export type LiveRoute = Topic & keyof GetRoutes;

/** One that takes just a session. */
export type SessionRoute = {
  [Name in LiveRoute]: GetRoutes[Name]['input'] extends { sessionId: string } ? Name : never;
}[LiveRoute];

/** Keeps an element's data current. Idle without a provided host, or while there is no input. */
export class LiveController<Name extends LiveRoute> implements ReactiveController {
  reading: Reading<GetRoutes[Name]['output']> = {};

  readonly #host: ReactiveElement;
  readonly #name: Name;
  readonly #inputOf: () => GetRoutes[Name]['input'] | undefined;
  readonly #provided: ContextConsumer<typeof hostContext, ReactiveElement>;
  #watching: { client: HostClient; key: string; stop: () => void } | undefined;

  /** By default the input is the element's `sessionId`. */
  constructor(
    host: ReactiveElement & { sessionId?: string },
    name: Name,
    inputOf?: () => GetRoutes[Name]['input'] | undefined,
  ) {
    [this.#host, this.#name] = [host, name];
    this.#inputOf = inputOf ?? (() => (host.sessionId ? { sessionId: host.sessionId } : undefined));
    this.#provided = new ContextConsumer(host, { context: hostContext, subscribe: true });
    host.addController(this);
  }

  /** The host, while it is the source of the data. */
  get client(): HostClient | undefined {
    return this.#watching?.client;
  }

  async refresh(): Promise<void> {
    if (this.client) await LiveData.of(this.client).refresh([this.#name]);
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#watching?.stop();
    this.#watching = undefined;
    this.reading = {};
  }

  hostUpdate(): void {
    const [client, input] = [this.#provided.value, this.#inputOf()];
    const key = JSON.stringify(input);
    if (client === this.#watching?.client && key === this.#watching?.key) return;
    this.hostDisconnected();
    if (!client || !input || !this.#host.isConnected) return;
    const stop = LiveData.of(client).watch(this.#name, input, this.#name, (reading) => {
      this.reading = reading;
      this.#host.requestUpdate();
    });
    this.#watching = { client, key, stop };
  }
}
