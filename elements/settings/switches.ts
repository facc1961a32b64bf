import type { Settings } from '../../host/contract/status.js';
import { branchesSwitches } from '../branches/switches.js';
import { changeReviewSwitches } from '../change-review/switches.js';
import { checkpointsSwitches } from '../checkpoints/switches.js';
import { clarifySwitches } from '../clarify/switches.js';
import type { SwitchLabel } from '../foundation/switch-labels.js';
import { memorySwitches } from '../memory/switches.js';
import { observerSwitches } from '../observer/switches.js';
import { plansSwitches } from '../plans/switches.js';
import { requirementsSwitches } from '../requirements/switches.js';
import { reviewsSwitches } from '../reviews/switches.js';

/** A feature's one line in Settings. The rows and their order follow from `FEATURES`. */
export const SWITCH_LABELS: Record<keyof Settings, SwitchLabel> = {
  ...plansSwitches,
  ...changeReviewSwitches,
  ...checkpointsSwitches,
  ...branchesSwitches,
  ...clarifySwitches,
  ...requirementsSwitches,
  ...reviewsSwitches,
  ...memorySwitches,
  ...observerSwitches,
};
