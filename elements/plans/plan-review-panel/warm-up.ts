import { ContextProvider } from '@lit/context';
import { draftsContext } from '../../foundation/contexts.js';
import { rehearse } from '../../markdown/rehearsal.js';
import { NO_DRAFTS } from './past/past-plan.js';

/** Readies the panel's templates and controllers while the page is idle. */
export function warmUp(): void {
  rehearse(async (stage) => {
    new ContextProvider(stage, { context: draftsContext, initialValue: NO_DRAFTS });
    const panel = Object.assign(document.createElement('plan-review-panel'), { markdown: '# Plan\n\nOne step.\n' });
    // Waiting for more would leave it in the page past this task.
    await stage.appendChild(panel).updateComplete;
  });
}
