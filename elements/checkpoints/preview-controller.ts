import type { ReactiveController, ReactiveElement } from 'lit';
import type { RestorePreview, RestoreTarget } from '../../host/contract/checkpoints/restores.js';
import { hostContext } from '../foundation/contexts.js';
import { failureOf, type Failure } from '../foundation/failure.js';
import { LONG_TIMEOUT_MS, type HostClient } from '../foundation/host-client.js';
import { Provided } from '../foundation/provided.js';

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

/** No notice tells when another session's agent stops. */
const BUSY_POLL_MS = 1000;

/** Targets are compared by value. */
export const keyOf = (target: RestoreTarget | undefined): string => JSON.stringify(target ?? null);

/** Holds the preview of an element's `target`, and reads it again when a busy folder is free. */
export class PreviewController implements ReactiveController {
  readonly #host: Host;
  readonly #provided: Provided<typeof hostContext>;
  readonly #targetOf: () => RestoreTarget | undefined;
  #reading: Reading | undefined;
  #busyTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: Host, targetOf = (): RestoreTarget | undefined => host.target) {
    this.#targetOf = targetOf;
    this.#host = host;
    this.#provided = new Provided(host, hostContext);
    host.addController(this);
  }

  /** The host, while it is the source of the preview. */
  get client(): HostClient | undefined {
    return this.#host.preview || !this.#targetOf() ? undefined : this.#provided.value;
  }

  get value(): RestorePreview | undefined {
    return this.#host.preview ?? this.#current?.preview;
  }

  get failure(): Failure | undefined {
    return this.#current?.failure;
  }

  get isSettled(): boolean {
    return !this.client || (this.#current !== undefined && !this.#current.request);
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
    const target = this.#targetOf();
    if (!client || !target || !this.#host.isConnected) return;
    this.#reading = { client, target };
    this.#read(this.#reading);
  }

  hostDisconnected(): void {
    this.#stop();
  }

  /** Undefined from the moment that a property changes until the next update. */
  get #current(): Reading | undefined {
    const reading = this.#reading;
    if (!reading || reading.client !== this.client) return undefined;
    return keyOf(reading.target) === keyOf(this.#targetOf()) ? reading : undefined;
  }

  #read(reading: Reading): void {
    const finish = (preview: RestorePreview | undefined, failure?: Failure): void => {
      if (reading.request !== request || reading !== this.#reading) {
        if (reading.request === request) reading.request = undefined;
        return;
      }
      Object.assign(reading, { preview, failure, request: undefined });
      if (preview?.isBusy) this.#waitUntilFree(reading, preview);
      this.#host.requestUpdate();
    };
    const request: Promise<void> = reading.client
      .post('checkpoints/preview', reading.target, LONG_TIMEOUT_MS)
      .then(finish, (error: unknown) => finish(undefined, failureOf(error)));
    reading.request = request;
    this.#host.requestUpdate();
  }

  #waitUntilFree(reading: Reading, preview: RestorePreview): void {
    const ask = async (): Promise<void> => {
      const { sessionId } = reading.target;
      const reply = await reading.client.get('checkpoints/busy', { sessionId }).catch(() => undefined);
      if (reading !== this.#reading || reading.preview !== preview || reading.request) return;
      if (reply?.isBusy === false) this.#read(reading);
      else this.#waitUntilFree(reading, preview);
    };
    clearTimeout(this.#busyTimer);
    this.#busyTimer = setTimeout(() => void ask(), BUSY_POLL_MS);
  }

  #stop(): void {
    clearTimeout(this.#busyTimer);
    this.#reading = undefined;
  }
}
