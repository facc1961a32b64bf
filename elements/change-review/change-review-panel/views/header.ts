import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { SESSION_SCOPES, type ChangeScope } from '../../../../host/contract/change-review/index.js';
import { renderHelpButton } from '../../../feedback/views/help.js';
import { icon, iconButton } from '../../../foundation/icons.js';
import type { DiffView, PanelModel } from '../panel-model.js';
import { scopeOf } from '../source/host-changes.js';
import type { PanelStrings } from '../strings.js';
import { renderCounts } from './counts.js';

function renderScope({ panel, source }: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  if (panel.files || !panel.sessionId) return nothing;
  const current = scopeOf(panel);
  const { scopes = [], turns = [] } = source.summary ?? {};
  const numbers = new Set([...turns.map(({ turn }) => turn), ...(typeof current === 'number' ? [current] : [])]);
  const choices: ChangeScope[] = [
    ...SESSION_SCOPES.filter((scope) => scope === 'session' || scope === current || scopes.includes(scope)),
    ...[...numbers].sort((a, b) => b - a),
  ];
  const onChange = (event: Event): void => {
    panel.scope = choices[(event.target as HTMLSelectElement).selectedIndex] ?? current;
  };
  const option = (scope: ChangeScope): TemplateResult => html`
    <option value=${scope} .selected=${live(scope === current)}>
      ${typeof scope === 'number' ? strings.turn(scope) : strings.scopes[scope]}
    </option>
  `;
  return html`<select aria-label=${strings.scope} @change=${onChange}>
    ${choices.map(option)}
  </select>`;
}

function renderTotals({ shown }: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  if (!shown) return nothing;
  const { files, skipped, unlisted = 0 } = shown;
  const total = (name: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[name], 0);
  return html`
    <span class="totals">
      <span class="muted">${strings.fileCount(files.length + skipped.length + unlisted)}</span>
      ${renderCounts({ added: total('added'), removed: total('removed') }, strings)}
    </span>
  `;
}

export function renderHeader(model: PanelModel, strings: PanelStrings): TemplateResult {
  const { session } = model;
  const count = session.draft.feedback.comments.length;
  const send = (event: MouseEvent): void => {
    if (event.detail < 2) void session.send();
  };
  return html`
    <div class="header">
      <div class="titles">
        <div class="title">${strings.title} ${renderTotals(model, strings)}</div>
      </div>
      <button class="primary send" aria-disabled=${session.sender.isLocked ? 'true' : nothing} @click=${send}>
        ${strings.send}${count > 0 ? ` (${count})` : ''}
      </button>
      <div class="window">${iconButton('close', strings.close, () => model.close())}</div>
    </div>
  `;
}

function renderViewed({ list, shown }: PanelModel, strings: PanelStrings): TemplateResult {
  const viewed = list.sections.filter((section) => list.isViewed(section)).length;
  const all = shown?.files.length ?? 0;
  return html`<span class="section muted">${all > 0 ? strings.viewedCount(viewed, all) : nothing}</span>`;
}

export function renderToolbar(model: PanelModel, strings: PanelStrings): TemplateResult {
  const { panel, tree, feedback } = model;
  const viewButton = (view: DiffView): TemplateResult => html`
    <button class="quiet" aria-pressed=${model.view === view} @click=${() => model.setView(view)}>
      ${strings.views[view]}
    </button>
  `;
  const onWhitespace = (event: Event): void => {
    panel.hideWhitespace = (event.target as HTMLInputElement).checked;
  };
  return html`
    <div class="toolbar">
      <button
        class="icon tree-toggle"
        aria-label=${strings.tree}
        title=${strings.tree}
        aria-expanded=${tree.isShown}
        @click=${() => tree.toggle()}
      >
        ${icon('outline')}
      </button>
      ${renderScope(model, strings)} ${renderViewed(model, strings)}
      <label class="check">
        <input type="checkbox" .checked=${live(panel.hideWhitespace)} @change=${onWhitespace} />
        ${strings.hideWhitespace}
      </label>
      <div class="views layout" role="group" aria-label=${strings.views.label}>
        ${viewButton('unified')}${viewButton('split')}
      </div>
      ${renderHelpButton(feedback, strings)}
    </div>
  `;
}
