import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { RestoreItem } from '../../../host/contract/checkpoints/restores.js';
import { visibleName } from '../visible-name.js';
import type { Group, Selection } from './selection.js';
import type { ListStrings } from './strings.js';
import { wordEffect, wordReason } from './wording.js';

export interface RowsView {
  selection: Selection;
  strings: ListStrings;
  isDisabled: boolean;
  tick: (items: RestoreItem[], isTicked: boolean) => void;
  showMore: (group: Group) => void;
}

export const isChecked = ({ target }: Event): boolean => (target as HTMLInputElement).checked;

function nameOf({ path, now, wanted }: RestoreItem): string {
  const isFolder = (wanted.kind === 'absent' ? now : wanted).kind === 'folder';
  return `${visibleName(path)}${isFolder ? '/' : ''}`;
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
          <bdi class="path" id=${id} dir="ltr" .textContent=${nameOf(item)}></bdi>
        </label>
        <span class="note ${reason ? 'reason' : ''}" id="${id}-note">${reason ?? wordEffect(item, strings)}</span>
      </div>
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
