import { html, nothing, type TemplateResult } from 'lit';
import type { OfferResult } from '../../../host/contract/memory/index.js';
import type { MemoryStrings } from '../strings.js';

/** The row that says what became of an answer. `buttons` follow its words. */
function row(tone: string, words: TemplateResult, buttons: TemplateResult): TemplateResult {
  return html`
    <div class="receipt dock-row notice ${tone}" role=${tone === 'error' ? 'alert' : 'status'} tabindex="-1">
      <div class="words">${words}</div>
      ${buttons}
    </div>
  `;
}

export function renderWritten(
  { written, leftOut }: OfferResult,
  strings: MemoryStrings,
  buttons: TemplateResult,
): TemplateResult {
  const isCut = leftOut.length > 0;
  const list = html`
    <ul class="left-out" tabindex="0">
      ${leftOut.map((text) => html`<li>${text}</li>`)}
    </ul>
  `;
  const words = html`
    <p>${strings.written(written)} ${isCut ? strings.leftOut : nothing}</p>
    ${isCut ? list : nothing}
  `;
  return row(isCut ? '' : 'info', words, buttons);
}

export function renderRefused(count: number, strings: MemoryStrings, buttons: TemplateResult): TemplateResult {
  return row('info', html`<p>${strings.refused(count)}</p>`, buttons);
}

export function renderFailed(reason: string, strings: MemoryStrings, buttons: TemplateResult): TemplateResult {
  return row('error', html`<p>${strings.failed(reason)}</p>`, buttons);
}
