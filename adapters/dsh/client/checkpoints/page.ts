import type { RestoreRequestEvent } from '../../../../elements/checkpoints/events.js';
import type { RestoreTarget } from '../../../../host/contract/checkpoints/restores.js';
import type { Mount } from '../feature.js';
import type { Presence } from '../presence.js';
import type { Store } from '../store.js';

/** What the parts of checkpoints in one page share. */
export interface CheckpointsPage extends Mount {
  /** Opens the restore dialog. */
  onRestoreRequest: (event: RestoreRequestEvent) => void;
  /** What the dialog last restored. */
  lastRestore: Store<RestoreTarget | undefined>;
  /** By the restore's id, the card that offers its undo. */
  undoCards: Presence;
}
