import { html, nothing, type TemplateResult } from 'lit';
import type { ImportSummary } from '../../../host/contract/originals/index.js';
import type { Language } from '../../foundation/language.js';
import { renderDetail } from '../../foundation/worded.js';
import { importProblemInChinese } from './import-problems.js';
import type { SettingsStrings } from './strings.js';

function wordProblem(stored: string, language: Language): unknown {
  return language === 'en' ? stored : [importProblemInChinese(stored), renderDetail(stored, language)];
}

/** What came from the plugins that the kit replaces. Nothing, for someone who never had one. */
export function importsView(
  imports: ImportSummary[],
  strings: SettingsStrings,
  language: Language,
): TemplateResult | typeof nothing {
  if (imports.length === 0) return nothing;
  const row = ({ kind, from, count, values, problems }: ImportSummary): TemplateResult => html`
    <li>
      <p>${strings.importKinds[kind]}</p>
      <b>${count}</b>
      <p class="muted" lang="en"><code>${from}</code>${values.map((value) => html` · <code>${value}</code>`)}</p>
      ${problems.map((problem) => html`<p class="notice">${wordProblem(problem, language)}</p>`)}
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
