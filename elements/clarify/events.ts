import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** The switch was changed, and the host, if there is one, has saved it. */
export class ClarifyChangeEvent extends KitEvent<{ sessionId: string; enabled: boolean }> {
  constructor(detail: { sessionId: string; enabled: boolean }) {
    super('clarify-change', detail);
  }
}

/** The person lets the agent go on with its recommended defaults. A provided host has already told it. */
export class ClarifyDefaultsEvent extends AwaitableEvent<{ sessionId: string }> {
  constructor(detail: { sessionId: string }) {
    super('clarify-defaults', detail);
  }
}
