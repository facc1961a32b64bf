import { html, nothing, type TemplateResult } from 'lit';
import type { ImportSummary } from '../../../host/contract/originals/index.js';
import type { SettingsStrings } from './strings.js';

/** What came from the plugins that the kit replaces. Nothing, for someone who never had one. */
export function importsView(imports: ImportSummary[], strings: SettingsStrings): TemplateResult | typeof nothing {
  if (imports.length === 0) return nothing;
  const row = ({ kind, from, count, values, problems }: ImportSummary): TemplateResult => html`
    <li>
      <p>${strings.importKinds[kind]}</p>
      <b>${count}</b>
      <p class="muted" lang="en"><code>${from}</code>${values.map((value) => html` · <code>${value}</code>`)}</p>
      ${problems.map((problem) => html`<p class="notice" lang="en">${problem}</p>`)}
    </li>
  `;
  return html`
    <div class="row heading">
      <div>
        <h3>${strings.imported}</h3>
        <p class="muted">${strings.importedHint}</p>
      </div>
    </div>
    <ul class="imports">
      ${imports.map(row)}
    </ul>
  `;
}
