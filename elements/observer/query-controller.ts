import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { GetRoutes } from '../../host/contract/api.js';
import type { Topic } from '../../host/contract/changes.js';
import { hostContext } from '../foundation/contexts.js';
import type { HostClient } from '../foundation/host-client.js';
import { LiveData, type Reading } from '../foundation/live-data.js';

/** Keeps a route's reply current, for an input that may change. Idle without a provided host or an input. */
export class QueryController<Name extends keyof GetRoutes> implements ReactiveController {
  reading: Reading<GetRoutes[Name]['output']> = {};
  /** The host, while it is the source of the data. */
  client: HostClient | undefined;

  readonly #provided: ContextConsumer<typeof hostContext, ReactiveElement>;
  #key: string | undefined;
  #stop: (() => void) | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly name: Name,
    private readonly inputOf: () => GetRoutes[Name]['input'] | undefined,
    private readonly topic: Topic = 'observer',
  ) {
    this.#provided = new ContextConsumer(host, { context: hostContext, subscribe: true });
    host.addController(this);
  }

  async refresh(): Promise<void> {
    if (this.client) await LiveData.of(this.client).refresh([this.topic]);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#stop?.();
    this.client = this.#key = this.#stop = undefined;
    this.reading = {};
  }

  hostUpdate(): void {
    const input = this.host.isConnected ? this.inputOf() : undefined;
    const client = input && this.#provided.value;
    const key = client && JSON.stringify(input);
    if (client === this.client && key === this.#key) return;
    this.hostDisconnected();
    if (!client) return;
    [this.client, this.#key] = [client, key];
    this.#stop = LiveData.of(client).watch(this.name, input, this.topic, (reading) => {
      this.reading = reading;
      this.host.requestUpdate();
    });
  }
}
