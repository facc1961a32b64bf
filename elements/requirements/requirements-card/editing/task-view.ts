import { html, nothing, type TemplateResult } from 'lit';
import type { RequirementItem } from '../../../../host/contract/requirements/items.js';
import type { ViewContext } from './item-view.js';

/** Asks whether a new task has begun, while some of the person's items are from before the agent's latest goal. */
export function renderTaskQuestion(
  { editor, words }: ViewContext,
  items: RequirementItem[],
): TemplateResult | typeof nothing {
  const goal = items.find(({ part }) => part === 'goal');
  if (!goal || !items.some(({ carriedOver }) => carriedOver)) return nothing;
  const decide = (isNew: boolean): Promise<void> => editor.click({ action: 'task', item: goal, isNew });
  return html`
    <div class="task" role="group" aria-labelledby="task-question">
      <strong id="task-question">${words.isNewTask}</strong>
      ${goal.proposal ? html`<p class="text">${words.proposal(goal.proposal)}</p>` : nothing}
      <p class="fine">${words.newTaskHint}</p>
      <div class="buttons">
        <button class="small" @click=${() => decide(false)}>${words.sameTask}</button>
        <button class="small primary" @click=${() => decide(true)}>${words.newTask}</button>
      </div>
    </div>
  `;
}
