import { wholeIn } from '../../contract/schemas.js';
import { settingsIn } from '../import/parsing.js';
import type { RowConfig } from '../import/patch-rows.js';
import type { Complain, ImportItem } from '../import/source.js';
import type { Successors } from '../successors.js';

/** The configuration of `@andrewhmir/dsh-plan-review`. */
export function planSettings(config: RowConfig, complain: Complain, { plans }: Successors): ImportItem[] {
  const take = settingsIn(config, complain);
  return take('maxPlanBytes', wholeIn([1, Number.MAX_SAFE_INTEGER]), plans.adoptMaxBytes);
}
