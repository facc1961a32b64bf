import type { HostClient } from '../../../elements/foundation/host-client.js';
import type { Context } from '../cordis.js';
import type { Presence } from './presence.js';
import type { Slots } from './seams/slots.js';

/** What a feature needs to put itself into DSH's page. */
export interface Mount {
  ctx: Context;
  slots: Slots;
  client: HostClient;
  /** By session id, the cards above the composer that a note gives way to. */
  cards: Presence;
}
