import type { ReactiveController, ReactiveElement } from 'lit';
import type { RestorePreview, RestoreTarget } from '../../../host/contract/checkpoints/restores.js';
import { hostContext } from '../../foundation/contexts.js';
import { failureOf, type Failure } from '../../foundation/failure.js';
import type { HostClient } from '../../foundation/host-client.js';
import { Provided } from '../../foundation/provided.js';
import { Retry } from '../../foundation/retry.js';
import { Selection } from './selection.js';

type Host = ReactiveElement & { target: RestoreTarget | undefined; preview: RestorePreview | undefined };

/** The host's previews of one target. */
interface Reading {
  client: HostClient;
  target: RestoreTarget;
  preview?: RestorePreview | undefined;
  failure?: Failure | undefined;
  /** The newest request, while it is under way. */
  request?: Promise<void> | undefined;
}

const keyOf = (target: RestoreTarget | undefined): string => JSON.stringify(target ?? null);

/** Holds the preview of a list, the host's or the given one, and the ticks that belong to it. */
export class PreviewController implements ReactiveController {
  readonly #host: Host;
  readonly #provided: Provided<typeof hostContext>;
  readonly #whileBusy = new Retry();
  #reading: Reading | undefined;
  #selected: { key: string; preview: RestorePreview; selection: Selection } | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#provided = new Provided(host, hostContext);
    host.addController(this);
  }

  get client(): HostClient | undefined {
    return this.#provided.value;
  }

  get value(): RestorePreview | undefined {
    return this.#host.preview ?? this.#current?.preview;
  }

  get failure(): Failure | undefined {
    return this.#current?.failure;
  }

  get isSettled(): boolean {
    return this.#asksHost ? this.#current !== undefined && !this.#current.request : true;
  }

  get selection(): Selection | undefined {
    const preview = this.value;
    if (!preview) return undefined;
    const key = keyOf(this.#host.target);
    const earlier = this.#selected?.key === key ? this.#selected : undefined;
    if (earlier?.preview === preview) return earlier.selection;
    this.#selected = { key, preview, selection: new Selection(preview.items, earlier?.selection) };
    return this.#selected.selection;
  }

  async refresh(): Promise<void> {
    if (this.#current) this.#read(this.#current);
    await this.settled();
  }

  async settled(): Promise<void> {
    await this.#host.updateComplete;
    while (this.#current?.request) await this.#current.request;
    await this.#host.updateComplete;
  }

  hostUpdate(): void {
    if (this.#current) return;
    this.#stop();
    const { client } = this;
    const { target, isConnected } = this.#host;
    if (!this.#asksHost || !client || !target || !isConnected) return;
    this.#reading = { client, target };
    this.#read(this.#reading);
  }

  hostDisconnected(): void {
    this.#stop();
  }

  get #asksHost(): boolean {
    return !this.#host.preview && Boolean(this.#host.target) && this.client !== undefined;
  }

  /** Undefined from the moment that a property changes until the next update. */
  get #current(): Reading | undefined {
    const reading = this.#reading;
    if (!reading || !this.#asksHost || reading.client !== this.client) return undefined;
    return keyOf(reading.target) === keyOf(this.#host.target) ? reading : undefined;
  }

  #read(reading: Reading): void {
    const finish = (preview: RestorePreview | undefined, failure?: Failure): void => {
      if (reading.request !== request) return;
      Object.assign(reading, { preview, failure, request: undefined });
      if (reading !== this.#reading) return;
      if (preview?.isBusy) this.#whileBusy.schedule(() => this.refresh());
      else this.#whileBusy.stop();
      this.#host.requestUpdate();
    };
    const request: Promise<void> = reading.client
      .post('checkpoints/preview', reading.target)
      .then(finish, (error: unknown) => finish(undefined, failureOf(error)));
    reading.request = request;
    this.#host.requestUpdate();
  }

  #stop(): void {
    this.#whileBusy.stop();
    this.#reading = undefined;
  }
}
