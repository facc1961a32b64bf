import type { RequirementList } from '../../host/contract/requirements/index.js';
import type { RequirementItem } from '../../host/contract/requirements/items.js';
import { AwaitableEvent, KitEvent } from '../foundation/kit-event.js';

/** What the person does to a record. `item` is as they saw it. */
export type RequirementsChange =
  | { action: 'add'; part: RequirementList; text: string }
  | { action: 'edit' | 'answer'; item: RequirementItem; text: string }
  | { action: 'remove' | 'restore'; item: RequirementItem }
  | { action: 'confirm'; item: RequirementItem; isConfirmed: boolean }
  | { action: 'tick'; item: RequirementItem; isTicked: boolean }
  | { action: 'task'; item: RequirementItem; isNew: boolean };

/** The person changed a record that the page gave as `items`. Store the change, and set the property anew. */
export class RequirementsChangeEvent extends AwaitableEvent<RequirementsChange & { sessionId: string }> {
  constructor(detail: RequirementsChange & { sessionId: string }) {
    super('requirements-change', detail);
  }
}

/** The person wants to correct the record. `text` starts their message; add it to what they have already written. */
export class RequirementsCorrectEvent extends KitEvent<{ sessionId: string; revision: number; text: string }> {
  /** Set it if the text went where the person cannot see it yet, and the card tells them. */
  isOutOfSight = false;

  constructor(detail: { sessionId: string; revision: number; text: string }) {
    super('requirements-correct', detail);
  }
}
