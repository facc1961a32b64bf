import { html, nothing, type TemplateResult } from 'lit';
import type { GivenMemory, MemoryWarning } from '../../../host/contract/memory/index.js';
import { withCode } from '../inline-code.js';
import { warningText } from '../warning-text.js';
import type { ListStrings } from './strings.js';

interface WarningActions {
  move: () => void;
  acknowledge: () => void;
}

/** One about a missing folder stays for as long as it is true. */
export function renderWarning(warning: MemoryWarning, strings: ListStrings, actions: WarningActions): TemplateResult {
  const move = html`<button class="small" @click=${actions.move}>${strings.startMove}</button>`;
  const gotIt = html`<button class="small" @click=${actions.acknowledge}>${strings.gotIt}</button>`;
  return html`
    <p class="with-action notice">
      <span role="status">${warningText(warning, strings)}</span>
      ${warning.kind === 'crowded' ? nothing : move} ${warning.kind === 'missing' ? nothing : gotIt}
    </p>
  `;
}

/** The list that a session's agent last received, in its order. */
export function renderGiven(given: GivenMemory[], strings: ListStrings): TemplateResult {
  const gone = html`<span class="tag">${strings.noLongerGiven}</span>`;
  const item = ({ id, text }: GivenMemory): TemplateResult =>
    html`<li><span class="text">${withCode(text)}</span> ${id === undefined ? gone : nothing}</li>`;
  return html`
    <details class="given">
      <summary>${strings.given(given.length)}</summary>
      <ul>
        ${given.map(item)}
      </ul>
    </details>
  `;
}
