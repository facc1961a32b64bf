import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { RestoreItem } from '../../../host/contract/checkpoints/restores.js';
import { visibleText } from '../../markdown/code/visible-text.js';
import { renderUnread } from '../failure-view.js';
import { hasDiff, type DiffsController } from './diffs-controller.js';
import type { Group, Selection } from './selection.js';
import type { ListStrings } from './strings.js';
import { wordEffect, wordReason } from './wording.js';

export interface RowsView {
  selection: Selection;
  /** Undefined where no file can be read. */
  diffs: DiffsController | undefined;
  strings: ListStrings;
  isDisabled: boolean;
  tick: (items: RestoreItem[], isTicked: boolean) => void;
  showMore: (group: Group) => void;
}

export const isChecked = ({ target }: Event): boolean => (target as HTMLInputElement).checked;

function nameOf({ path, now, wanted }: RestoreItem): TemplateResult {
  const isFolder = (wanted.kind === 'absent' ? now : wanted).kind === 'folder';
  return visibleText(isFolder ? `${path}/` : path);
}

function renderDiff(item: RestoreItem, diffs: DiffsController, strings: ListStrings): TemplateResult {
  const { path, now, wanted } = item;
  const failure = diffs.failureOf(item);
  if (failure) return renderUnread(strings.diffFailed, failure, strings, () => diffs.open(item));
  return html`
    <p class="note legend">${strings.diffLegend}</p>
    <code-diff
      bare
      .path=${path}
      .change=${guard([item], () => ({ path, before: now, after: wanted }))}
      .original=${diffs.contentOf(now)}
      .modified=${diffs.contentOf(wanted)}
    ></code-diff>
  `;
}

/** The button's name leaves out the path, which could hold the name of another control. */
function renderDiffOnDemand(
  item: RestoreItem,
  id: string,
  { diffs, strings }: RowsView,
): TemplateResult | typeof nothing {
  if (!diffs || !hasDiff(item)) return nothing;
  const isOpen = diffs.isOpen(item);
  return html`
    <button class="quiet" aria-describedby=${id} aria-expanded=${isOpen} @click=${() => diffs.toggle(item)}>
      ${strings.diff}
    </button>
    ${isOpen ? html`<div class="diff">${renderDiff(item, diffs, strings)}</div>` : nothing}
  `;
}

function renderRow(item: RestoreItem, id: string, view: RowsView): TemplateResult {
  const { selection, strings } = view;
  const hold = selection.holdOf(item);
  const reason = wordReason(item, hold, strings);
  return html`
    <li class="row">
      <div class="what">
        <label>
          <input
            type="checkbox"
            aria-describedby="${id}-note"
            .checked=${live(selection.isChosen(item))}
            ?disabled=${view.isDisabled || item.obstacle !== undefined || hold !== undefined}
            @change=${(event: Event) => view.tick([item], isChecked(event))}
          />
          <span class="path" id=${id} dir="ltr">${nameOf(item)}</span>
        </label>
        <span class="note ${reason ? 'reason' : ''}" id="${id}-note">${reason ?? wordEffect(item, strings)}</span>
      </div>
      ${renderDiffOnDemand(item, id, view)}
    </li>
  `;
}

function renderGroupTick(group: Group, items: RestoreItem[], view: RowsView): TemplateResult {
  const { selection, strings } = view;
  const title = strings.groups[group];
  if (group === 'blocked' || items.length === 1) return html`${title}`;
  const free = items.filter((item) => !selection.holdOf(item));
  const count = free.filter((item) => selection.isChosen(item)).length;
  return html`
    <label>
      <input
        type="checkbox"
        .checked=${live(count > 0 && count === free.length)}
        .indeterminate=${live(count > 0 && count < free.length)}
        ?disabled=${view.isDisabled || free.length === 0}
        @change=${(event: Event) => view.tick(items, isChecked(event))}
      />
      ${title}
    </label>
  `;
}

/** The first `limit` of a group's rows. Its own tick stands for all of `items`. */
export function renderGroup(group: Group, items: RestoreItem[], limit: number, view: RowsView): TemplateResult {
  const { strings } = view;
  const more = html`
    <button class="quiet more" @click=${() => view.showMore(group)}>${strings.more(items.length - limit)}</button>
  `;
  return html`
    <div class="group ${group}">
      <div class="title">${renderGroupTick(group, items, view)} <span>${items.length.toLocaleString('en')}</span></div>
      <ul aria-label=${strings.groups[group]}>
        ${repeat(
          items.slice(0, limit),
          ({ path }) => path,
          (item, index) => renderRow(item, `${group}-${index}`, view),
        )}
      </ul>
      ${items.length > limit ? more : nothing}
    </div>
  `;
}
