import { html, type TemplateResult } from 'lit';
import { describeKeptFile, type KeptFile, type Status } from '../../../host/contract/status.js';
import { worded } from '../../foundation/worded.js';
import type { SettingsStrings } from './strings.js';

/** What went wrong. A warning about a kept file stays until it is dismissed. */
export function problemsView(
  { problems, problemWords = {}, keptFiles = [] }: Status,
  strings: SettingsStrings,
  dismiss: (file: string) => unknown,
): TemplateResult {
  const described = new Set(keptFiles.map(describeKeptFile));
  const others = [...new Set(problems)].filter((problem) => !described.has(problem));
  const kept = ({ kind, file }: KeptFile, index: number): TemplateResult => html`
    <p class="notice with-action">
      <span id="kept-${index}">${strings.keptFile[kind]} <code>${file}</code></span>
      <button
        class="small"
        aria-describedby="kept-${index}"
        @click=${(event: MouseEvent) => event.detail < 2 && dismiss(file)}
      >
        ${strings.dismiss}
      </button>
    </p>
  `;
  // One with no words is an application's own, and is shown as it is.
  const other = (message: string): TemplateResult =>
    html`<p class="notice">${worded({ message, words: problemWords[message] })}</p>`;
  return html` <div class="problems">${keptFiles.map(kept)}${others.map(other)}</div> `;
}
