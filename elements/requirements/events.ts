import { KitEvent } from '../foundation/kit-event.js';

/** The person wants to correct the record. `text` starts their message; add it to what they have already written. */
export class RequirementsCorrectEvent extends KitEvent<{ sessionId: string; revision: number; text: string }> {
  /** Set it if the text went where the person cannot see it yet, and the card tells them. */
  isOutOfSight = false;

  constructor(detail: { sessionId: string; revision: number; text: string }) {
    super('requirements-correct', detail);
  }
}

declare global {
  interface HTMLElementEventMap {
    'requirements-correct': RequirementsCorrectEvent;
  }
}
