import { html, nothing, type TemplateResult } from 'lit';
import type { FeedbackComment } from '../../../host/contract/feedback/comments.js';
import type { Talk } from '../answers/talk.js';
import type { FeedbackStrings } from '../strings.js';
import { renderAnswer } from './answers.js';

/** What was said before a reply: each earlier comment of its thread, with the agent's answer. */
export function renderThreadBefore(
  comment: FeedbackComment,
  talk: Talk | undefined,
  strings: FeedbackStrings,
): unknown {
  const exchange = (text: string, answer: string | undefined): TemplateResult =>
    html`${text && html`<p class="words">${text}</p>`} ${renderAnswer(answer, strings)}`;
  const { replyTo } = comment;
  if (!replyTo) return nothing;
  const earlier = talk?.before(comment) ?? [];
  if (earlier.length === 0) return exchange(replyTo.asked, replyTo.answer);
  return earlier.map(({ id, text }) => exchange(text, talk?.answerTo(id)));
}
