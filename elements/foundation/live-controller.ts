import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { GetRoutes } from '../../host/contract/api.js';
import type { Topic } from '../../host/contract/changes.js';
import { hostContext } from './contexts.js';
import type { HostClient } from './host-client.js';
import { LiveData, type Reading } from './live-data.js';

/** A route that takes a session, and shares its name with the topic of its changes. */
export type SessionRoute = Topic &
  {
    [Name in keyof GetRoutes]: GetRoutes[Name]['input'] extends { sessionId: string } ? Name : never;
  }[keyof GetRoutes];

/** Keeps an element's session's data current. Idle without a provided host or a session. */
export class LiveController<Name extends SessionRoute> implements ReactiveController {
  reading: Reading<GetRoutes[Name]['output']> = {};

  readonly #host: ReactiveElement & { sessionId: string };
  readonly #name: Name;
  readonly #provided: ContextConsumer<typeof hostContext, ReactiveElement>;
  #watching: { client: HostClient; sessionId: string; stop: () => void } | undefined;

  constructor(host: ReactiveElement & { sessionId: string }, name: Name) {
    [this.#host, this.#name] = [host, name];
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
    const [client, { sessionId }] = [this.#provided.value, this.#host];
    if (client === this.#watching?.client && sessionId === this.#watching?.sessionId) return;
    this.hostDisconnected();
    if (!client || !sessionId || !this.#host.isConnected) return;
    const stop = LiveData.of(client).watch(this.#name, { sessionId }, this.#name, (reading) => {
      this.reading = reading;
      this.#host.requestUpdate();
    });
    this.#watching = { client, sessionId, stop };
  }
}
