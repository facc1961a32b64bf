import type { ChangeLocation, ChangeScope } from '../../host/contract/change-review/index.js';
import { KitEvent } from '../foundation/kit-event.js';

/** The person wants to review changes. Its detail is what `change-review-panel` needs. */
export class ChangesOpenEvent extends KitEvent<{ sessionId: string; scope: ChangeScope; location?: ChangeLocation }> {
  constructor(sessionId: string, scope: ChangeScope, location?: ChangeLocation) {
    super('changes-open', { sessionId, scope, ...(location && { location }) });
  }
}

/** The person wants to comment on a reply. Its detail is what `reply-review-panel` needs. */
export class ReplyOpenEvent extends KitEvent<{ sessionId: string; messageId: string }> {
  constructor(sessionId: string, messageId: string) {
    super('reply-open', { sessionId, messageId });
  }
}
