import { html, nothing, type TemplateResult } from 'lit';
import type { ChangeSet } from '../../../../host/contract/change-review/index.js';
import type { PathChange } from '../../../../host/contract/checkpoints/states.js';
import type { Gap } from '../../../../host/contract/checkpoints/turns.js';
import { renderFailure, renderUnread } from '../../../checkpoints/failure-view.js';
import { renderNotice } from '../../../feedback/views/notices.js';
import type { Failure } from '../../../foundation/failure.js';
import { visibleText } from '../../../markdown/code/visible-text.js';
import type { PanelModel } from '../panel-model.js';
import type { PanelStrings } from '../strings.js';

/** A longer list of skipped paths starts folded. */
const SHORT_LIST = 8;

/** Such as "1–4, 7". */
function wordTurns(turns: readonly number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const turn of turns) {
    const run = runs.at(-1);
    if (run?.[1] === turn - 1) run[1] = turn;
    else runs.push([turn, turn]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`)).join(', ');
}

function renderGaps(gaps: readonly Gap[], strings: PanelStrings): TemplateResult[] {
  return [...new Set(gaps.map(({ reason }) => reason))].map((reason) => {
    const turns = new Set(gaps.filter((gap) => gap.reason === reason).map(({ turn }) => turn));
    return renderNotice(strings.gap(wordTurns([...turns].sort((a, b) => a - b)), turns.size, strings.gaps[reason]));
  });
}

function renderProblem(
  { source, surface }: PanelModel,
  what: string,
  failure: Failure,
  strings: PanelStrings,
): TemplateResult {
  const retry = (): void => {
    surface.focus();
    void source.refresh();
  };
  if (failure.code !== 'INVALID_INPUT') return renderUnread(what, failure, strings, retry);
  return html`<div class="notice error with-action">${renderFailure(what, failure)}</div>`;
}

function isEmpty({ files, skipped, gaps, unlisted }: ChangeSet): boolean {
  return files.length + skipped.length + gaps.length === 0 && !unlisted;
}

/** What stands above the files: that they are loading, could not be read, or are not all there. */
export function renderState(model: PanelModel, strings: PanelStrings): TemplateResult {
  const { source, shown } = model;
  const { failure, roundsFailure, isLoading } = source;
  const hasNothing = !failure && !isLoading && (!shown || isEmpty(shown));
  // The outcomes of sent comments are in doubt too, if a turn since then has no checkpoint.
  const gaps = [...(shown?.gaps ?? []), ...(source.recent?.gaps ?? [])];
  return html`
    <div class="remarks">
      ${failure ? renderProblem(model, strings.notRead, failure, strings) : nothing}
      ${roundsFailure && !failure ? renderProblem(model, strings.roundsNotRead, roundsFailure, strings) : nothing}
      ${renderGaps(gaps, strings)} ${shown?.unlisted ? renderNotice(strings.unlisted(shown.unlisted)) : nothing}
      ${
        isLoading || hasNothing
          ? html`<p class="state muted" role="status">${isLoading ? strings.loading : strings.empty}</p>`
          : nothing
      }
    </div>
  `;
}

export function renderSkipped({ shown, list }: PanelModel, strings: PanelStrings): TemplateResult | typeof nothing {
  if (!shown?.skipped.length) return nothing;
  const { skipped } = shown;
  const row = ({ path, before, after }: PathChange): TemplateResult => {
    const state = after.kind === 'skipped' ? after : before;
    const status = before.kind === 'absent' ? 'added' : after.kind === 'absent' ? 'deleted' : 'modified';
    return html`
      <li>
        <bdi class="path">${visibleText(path)}</bdi>
        <span class="badge">${strings.fileStatuses[status]}</span>
        <span class="muted">${state.kind === 'skipped' ? strings.skipped[state.reason] : nothing}</span>
      </li>
    `;
  };
  return html`
    <details class="skipped" ?open=${skipped.length <= SHORT_LIST}>
      <summary>${strings.skippedTitle(skipped.length)}</summary>
      <ul>
        ${skipped.slice(0, list.viewport.limit).map(row)}
      </ul>
    </details>
  `;
}
