import { AwaitableEvent, dispatchAndWait } from './kit-event.js';

/** The person is to be taken to a session: a review's, a new branch, or another version of a turn. */
export class SessionOpenEvent extends AwaitableEvent<{ sessionId: string }> {
  constructor(detail: { sessionId: string }) {
    super('session-open', detail);
  }
}

/** Dispatches an event that leads to a session. If no listener takes it, `session-open` follows. */
export async function leadToSession(target: EventTarget, event: AwaitableEvent<{ sessionId: string }>): Promise<void> {
  const isTaken = !target.dispatchEvent(event) || event.isVouchedFor;
  await (isTaken
    ? event.settled()
    : dispatchAndWait(target, new SessionOpenEvent({ sessionId: event.detail.sessionId })));
}
