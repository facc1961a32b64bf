import { html, nothing, type TemplateResult } from 'lit';
import type { LineCounts } from '../../../../host/contract/change-review/index.js';
import type { PanelStrings } from '../strings.js';

export function renderCounts({ added, removed }: LineCounts, strings: PanelStrings): TemplateResult | typeof nothing {
  if (added + removed === 0) return nothing;
  return html`
    <span class="counts" role="img" aria-label=${strings.lineCounts(added, removed)}>
      ${added > 0 ? html`<span class="plus">+${added.toLocaleString('en')}</span>` : nothing}
      ${removed > 0 ? html`<span class="minus">−${removed.toLocaleString('en')}</span>` : nothing}
    </span>
  `;
}
