import { ContextConsumer, ContextRoot, type Context } from '@lit/context';
import type { ReactiveElement } from 'lit';

/** Holds the requests that no provider answered, and repeats them when one appears. */
const root = new ContextRoot();

/** Follows a service of the nearest provider, even one that is defined or connected after the element. */
export class Provided<Key extends Context<unknown, unknown>> extends ContextConsumer<Key, ReactiveElement> {
  constructor(host: ReactiveElement, context: Key) {
    // A template may bind null for a service that is yet to come.
    super(host, { context, subscribe: true, callback: (value) => (this.value = value ?? undefined) });
  }

  override hostConnected(): void {
    // Idempotent. A second load of the kit attaches a root of its own, which does no harm.
    root.attach(this.host.ownerDocument.documentElement);
    // The element may have been moved out of its provider.
    this.value = undefined;
    this.host.requestUpdate();
    super.hostConnected();
  }
}
