// What checkpoints keep in the second script.
export { CheckpointGap } from '../../../react/generated/checkpoint-gap.js';
export { RestoreDialog } from '../../../react/generated/restore-dialog.js';
export { RestoreNotice } from '../../../react/generated/restore-notice.js';
export { RestoreOffer } from '../../../react/generated/restore-offer.js';
export { RestoreRecovery } from '../../../react/generated/restore-recovery.js';
