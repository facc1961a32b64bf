import { html, nothing, type TemplateResult } from 'lit';
import type { ObserverAccount, ObserverUsage } from '../../host/contract/observer/index.js';
import type { Language } from '../foundation/language.js';
import { worded } from '../foundation/worded.js';
import { isLost, isUnread } from './pause.js';
import { accountStrings } from './account-strings.js';
import { modelFailure, type View } from './views.js';

const COLUMNS = ['calls', 'input', 'cached', 'output'] as const;

export function timeOf(at: number, language: Language): string {
  return new Date(at).toLocaleString(language, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
}

/** The cost so far, and the last failure. */
export function renderAccount(account: ObserverAccount & { usage?: ObserverUsage }, language: Language): View {
  const strings = accountStrings[language];
  const { usage, today, dailyCalls, pause, failure } = account;
  const format = (count: number): string => count.toLocaleString(language, count < 1e6 ? {} : { notation: 'compact' });
  const row = (name: string, counts: ObserverUsage | undefined, cap = ''): TemplateResult =>
    html`<tr>
      <th scope="row">${name}</th>
      ${COLUMNS.map((column) => html`<td>${counts ? format(counts[column]) : '–'}${column === 'calls' ? cap : ''}</td>`)}
    </tr>`;
  // What stands in for a record that is lost or unread is no figure to show.
  const isTodayKnown = !isUnread(pause, 'usage') && pause?.kind !== 'usage-damaged';
  const isCapKnown = !isUnread(pause, 'settings') && !isLost(pause, 'dailyCalls');
  return html`
    <table aria-label=${strings.usage}>
      <tr>
        <th scope="col">${strings.usage}</th>
        ${COLUMNS.map((column) => html`<th scope="col">${strings.columns[column]}</th>`)}
      </tr>
      ${usage ? row(strings.session, usage) : nothing}
      ${row(strings.today, isTodayKnown ? today : undefined, isCapKnown ? ` / ${format(dailyCalls)}` : '')}
    </table>
    <p class="fine">${strings.tokens}</p>
    ${failure ? html`<p class="fine">${worded(modelFailure(failure), strings.lastFailure(timeOf(failure.at, language)))}</p>` : nothing}
  `;
}
