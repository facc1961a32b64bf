import type { TaskContract } from './index.js';
import type { RequirementItem } from './items.js';

export interface RequirementsView {
  /** The latest revision, with what the person has changed since. */
  current: TaskContract | null;
  /** The record as it stood before the agent wrote that revision, less what the person has taken out since. */
  previous: TaskContract | null;
  /** `current` line by line, in the order of each list. The acceptance criteria are those of the part `acceptance`. */
  items: RequirementItem[];
  /** What the person has removed or set aside and can restore, oldest first. */
  removed: RequirementItem[];
}
