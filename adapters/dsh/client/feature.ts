import type { ComponentType } from 'react';
import type { HostClient } from '../../../elements/foundation/host-client.js';
import type { Status } from '../../../host/contract/status.js';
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

/** All that the client knows of a feature. Its switch is declared in `host/contract/`. */
export interface ClientFeature {
  /** The slots without which it is off. */
  needs: readonly string[];
  /** The slots that it can do without. Settings reports one that is missing. */
  uses?: readonly string[];
  /** The slots that only some releases have, and for each of which it has another way. */
  alternatives?: readonly string[];
  /** It takes the place of something of DSH's, so it does not wait for a starting page to be idle. */
  isUrgent?: boolean;
  /** Runs once, whether the feature is on or off. */
  start?(mount: Mount): void;
  /** Which of its two forms it takes. A change mounts it afresh, since a slot's selector must be pure. */
  variant?(status: Status): boolean;
  /** Returns functions that take it away again. */
  mount(mount: Mount, variant: boolean): (() => void)[];
  /** Draws its rows in the transcript. A starting page does not wait with these, or DSH's own would show first. */
  rows?(mount: Mount): (() => void)[];
  /** Shown under its switch in Settings. */
  Options?: ComponentType;
}
