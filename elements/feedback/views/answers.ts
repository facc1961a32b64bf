import { html, nothing, type TemplateResult } from 'lit';
import type { FeedbackStrings } from '../strings.js';
import type { Progress } from '../subject.js';

/** What the agent said. The element has to register `markdown-view`. */
export function renderAnswer(
  markdown: string | undefined,
  strings: FeedbackStrings,
  title = strings.answer,
): TemplateResult | typeof nothing {
  if (!markdown) return nothing;
  return html`
    <div class="answer">
      <div class="answer-title muted">${title}</div>
      <markdown-view aside .markdown=${markdown}></markdown-view>
    </div>
  `;
}

/** The agent's whole answer to a round, or why there is none. */
export function renderProgress(
  progress: Progress | undefined,
  strings: FeedbackStrings,
): TemplateResult | typeof nothing {
  if (!progress) return nothing;
  if (progress.state === 'answered') return renderAnswer(progress.answer, strings);
  return html`<p class="hint muted" role="status">${strings.progress[progress.state]}</p>`;
}
