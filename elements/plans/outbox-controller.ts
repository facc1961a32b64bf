import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { HostClient } from '../foundation/host-client.js';
import { RoundOutbox } from './round-outbox.js';

/** Follows a session's outbox while an element is in the page. */
export class OutboxController implements ReactiveController {
  outbox: RoundOutbox | undefined;
  #watching = new AbortController();

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  /** Returns whether that is another outbox than before. */
  follow(client: HostClient | undefined, sessionId: string): boolean {
    const outbox = client && sessionId ? RoundOutbox.of(client, sessionId) : undefined;
    if (outbox === this.outbox) return false;
    this.outbox = outbox;
    this.hostConnected();
    return true;
  }

  hostConnected(): void {
    this.#watching.abort();
    this.#watching = new AbortController();
    this.outbox?.watch(() => this.host.requestUpdate(), this.#watching.signal);
  }

  hostDisconnected(): void {
    this.#watching.abort();
  }
}
