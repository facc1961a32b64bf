import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ChatQuestion } from '../../../host/contract/chat/index.js';
import type { AnswerDraft } from './answer-draft.js';
import type { QuestionStrings } from './strings.js';

const fieldOf = ({ target }: Event): HTMLInputElement => target as HTMLInputElement;

/** A question with its options, and a box for the person's own words. */
export function renderQuestion(
  { header, question, options = [], multiSelect }: ChatQuestion,
  index: number,
  { draft, strings, isLocked }: { draft: AnswerDraft; strings: QuestionStrings; isLocked: boolean },
): TemplateResult {
  const { selected, text, usesText } = draft.entryAt(index);
  const choice = (isChosen: boolean, onChange: (isChosen: boolean) => void, label?: string): TemplateResult => html`
    <input
      type=${multiSelect ? 'checkbox' : 'radio'}
      name="question-${index}"
      aria-label=${label ?? nothing}
      .checked=${live(isChosen)}
      @input=${(event: Event) => isLocked || onChange(fieldOf(event).checked)}
    />
  `;
  const rows = options.map(
    ({ label, description }) => html`
      <label class="option">
        ${choice(selected.includes(label), (isChosen) => draft.choose(index, label, isChosen))}
        <span>${label} ${description ? html`<span class="description muted">${description}</span>` : nothing}</span>
      </label>
    `,
  );
  const box = html`
    <textarea
      rows="1"
      aria-label=${strings.ownAnswer}
      placeholder=${options.length > 0 ? strings.other : strings.ownAnswer}
      ?readonly=${isLocked}
      .value=${live(text)}
      @input=${(event: Event) => draft.write(index, fieldOf(event).value)}
    ></textarea>
  `;
  const own = choice(usesText, (isChosen) => draft.useText(index, isChosen), strings.other);
  return html`
    <fieldset aria-label=${question}>
      ${header ? html`<p class="muted">${header}</p>` : nothing}
      <markdown-view aside .sessionId=${draft.sessionId} .markdown=${question}></markdown-view>
      ${multiSelect && options.length > 1 ? html`<p class="muted">${strings.several}</p>` : nothing} ${rows}
      ${options.length > 0 ? html`<div class="option">${own} ${box}</div>` : box}
    </fieldset>
  `;
}
