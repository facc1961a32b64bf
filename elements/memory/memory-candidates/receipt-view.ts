import { html, nothing, type TemplateResult } from 'lit';
import type { MemoryWarning, Receipt } from '../../../host/contract/memory/index.js';
import type { Failure } from '../../foundation/failure.js';
import { projectName } from '../../foundation/project-name.js';
import { worded } from '../../foundation/worded.js';
import { withCode } from '../inline-code.js';
import type { MemoryStrings } from '../strings.js';
import { warningText } from '../warning-text.js';

/** The row that says what became of an answer. `buttons` follow its words. */
function row(tone: string, words: TemplateResult, buttons: TemplateResult): TemplateResult {
  return html`
    <div class="receipt dock-row notice ${tone}" role=${tone === 'error' ? 'alert' : 'status'} tabindex="-1">
      <div class="words">${words}</div>
      <div class="actions">${buttons}</div>
    </div>
  `;
}

function whatWasWritten({ written, remembered }: Receipt, strings: MemoryStrings): TemplateResult {
  if (!remembered) return html`<p>${strings.written(written)}</p>`;
  const { text, project, wasKnown } = remembered;
  const words = wasKnown ? strings.repeat(text) : strings.remembered(projectName(project, []), text);
  return html`<p class="remembered">${withCode(words)}</p>`;
}

export function renderWritten(receipt: Receipt, strings: MemoryStrings, buttons: TemplateResult): TemplateResult {
  const { leftOut, moreLeftOut = 0 } = receipt;
  if (leftOut.length === 0) return row('info', whatWasWritten(receipt, strings), buttons);
  const words = html`
    ${whatWasWritten(receipt, strings)}
    <p>${strings.leftOut(leftOut.length + moreLeftOut)}</p>
    <ul class="left-out" tabindex="0">
      ${leftOut.map((text) => html`<li>${withCode(text)}</li>`)}
      ${moreLeftOut ? html`<li>${strings.more(moreLeftOut)}</li>` : nothing}
    </ul>
  `;
  return row('', words, buttons);
}

export function renderWarning(warning: MemoryWarning, strings: MemoryStrings, buttons: TemplateResult): TemplateResult {
  return row('', html`<p>${warningText(warning, strings)}</p>`, buttons);
}

export function renderRefused(count: number, strings: MemoryStrings, buttons: TemplateResult): TemplateResult {
  return row('info', html`<p>${strings.refused(count)}</p>`, buttons);
}

export function renderFailed(failure: Failure, strings: MemoryStrings, buttons: TemplateResult): TemplateResult {
  return row('error', html`<p>${worded(failure, strings.failed)}</p>`, buttons);
}
