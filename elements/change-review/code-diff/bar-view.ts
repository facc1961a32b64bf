import { html, nothing, type TemplateResult } from 'lit';
import type { LineRange } from '../../../host/contract/change-review/index.js';
import type { ActionController } from '../../foundation/action-controller.js';
import { icon } from '../../foundation/icons.js';
import { worded } from '../../foundation/worded.js';
import { headingOf, type Hunk } from '../compare/hunks.js';
import type { BarRow } from '../compare/rows.js';
import type { Layout } from './layout.js';
import type { CodeDiffStrings } from './strings.js';

const UNFOLD_STEP = 20;

export interface BarContext {
  layout: Layout;
  strings: CodeDiffStrings;
  /** Absent unless hunks can be reverted. */
  reverts: ActionController | undefined;
  isTabStop: (bar: BarRow) => boolean;
  /** `button` is the class of the button that was pressed. */
  unfold: (bar: BarRow, lines: LineRange, button: string) => void;
  revert: (hunk: Hunk) => void;
}

function renderFold(bar: BarRow, context: BarContext, tabindex: number): TemplateResult {
  const { layout, strings } = context;
  const { folded } = bar;
  const step = (name: 'up' | 'down', label: string, start: number): TemplateResult => {
    const unfold = (): void => context.unfold(bar, { start, end: start + UNFOLD_STEP }, name);
    return html`<button class="step ${name}" tabindex=${tabindex} aria-label=${label} title=${label} @click=${unfold}>
      ${icon(name)}
    </button>`;
  };
  const hasSteps = folded > UNFOLD_STEP;
  const down = hasSteps && bar !== layout.rows[0] ? step('down', strings.unfoldDown(UNFOLD_STEP), 0) : nothing;
  const up =
    hasSteps && bar !== layout.rows.at(-1) ? step('up', strings.unfoldUp(UNFOLD_STEP), folded - UNFOLD_STEP) : nothing;
  const label = layout.comparison.hidden === 'whitespace' ? strings.unfoldHidden : strings.unfold;
  return html`
    <span class="steps">${down}${up}</span>
    <button
      class="unfold"
      tabindex=${tabindex}
      @click=${() => context.unfold(bar, { start: 0, end: folded }, 'unfold')}
    >
      ${label(folded)}
    </button>
  `;
}

function renderRevert(hunk: Hunk, context: BarContext, tabindex: number): TemplateResult | typeof nothing {
  const { reverts, strings, layout } = context;
  if (!reverts) return nothing;
  const line = Math.min((hunk.ranges[0]?.after.start ?? 0) + 1, Math.max(1, layout.comparison.lines.after.length));
  return html`<button
    class="revert"
    tabindex=${tabindex}
    aria-label=${strings.revertAt(line)}
    aria-disabled=${reverts.isBusyWith(headingOf(hunk))}
    @click=${() => context.revert(hunk)}
  >
    ${strings.revert}
  </button>`;
}

export function renderBar(bar: BarRow, context: BarContext): TemplateResult {
  const { hunk, folded } = bar;
  const { reverts, strings } = context;
  const tabindex = context.isTabStop(bar) ? 0 : -1;
  const failure = hunk && reverts?.failureOf(headingOf(hunk));
  const problem =
    failure && (failure.code === 'CHANGE_STALE' ? strings.revertStale : worded(failure, strings.revertFailed));
  return html`
    <div class="bar" data-after=${bar.after}>
      ${folded > 0 ? renderFold(bar, context, tabindex) : html`<span class="steps"></span>`}
      ${hunk && html`<span class="heading">${headingOf(hunk)}</span>${renderRevert(hunk, context, tabindex)}`}
    </div>
    ${problem && html`<p class="notice error" role="alert">${problem}</p>`}
  `;
}
