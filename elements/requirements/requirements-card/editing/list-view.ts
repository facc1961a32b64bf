import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import {
  REQUIREMENT_LISTS,
  type RequirementList,
  type TaskContract,
} from '../../../../host/contract/requirements/index.js';
import {
  REQUIREMENT_PARTS,
  type RequirementItem,
  type RequirementPart,
} from '../../../../host/contract/requirements/items.js';
import { icon } from '../../../foundation/icons.js';
import { renderGroups, renderLine } from '../record-view.js';
import { renderDraft, renderFailure } from './draft-view.js';
import { partOf } from './drafts.js';
import { CLICKS } from './editor.js';
import { renderItem, type Row, type ViewContext } from './item-view.js';
import { renderTaskQuestion } from './task-view.js';

export interface EditableRecord {
  items: RequirementItem[];
  removed: RequirementItem[];
  previous: TaskContract | undefined;
  isUnsettledFirst: boolean;
}

interface Section {
  part: RequirementPart;
  rows: Row[];
  /** What the agent dropped in its latest revision. */
  dropped: string[];
}

const isList = (part: RequirementPart): part is RequirementList => part !== 'goal' && part !== 'answers';

function sectionOf({ editor }: ViewContext, { items, previous }: EditableRecord, part: RequirementPart): Section {
  const own = items.filter((item) => item.part === part);
  const isCompared = previous && part !== 'answers' && (part !== 'goal' || own[0]?.source === 'agent');
  const before = isCompared ? [previous[part]].flat() : undefined;
  const rows = own.map((item, index): Row => {
    return { item, index, isNew: item.source === 'agent' && before?.includes(item.text) === false };
  });
  for (const draft of editor.drafts.all) {
    if (draft.action !== 'add' && partOf(draft) === part && !own.some(({ id }) => id === draft.item.id))
      rows.splice(draft.index, 0, { item: draft.item, index: draft.index, isGone: true });
  }
  return { part, rows, dropped: before?.filter((text) => !own.some((item) => item.text === text)) ?? [] };
}

function renderAddButton(
  { editor, strings, words }: ViewContext,
  part: RequirementList,
  isNamed: boolean,
): TemplateResult {
  const label = words.addTo(strings.lists[part]);
  return html`
    <button
      class=${isNamed ? 'quiet' : 'icon'}
      data-control="add ${part}"
      aria-label=${label}
      title=${label}
      @click=${() => editor.open({ action: 'add', part, text: '' })}
    >
      ${icon('plus')}${isNamed ? strings.lists[part] : nothing}
    </button>
  `;
}

function renderSection(context: ViewContext, { part, rows, dropped }: Section): TemplateResult {
  const { editor, strings, words } = context;
  const name = { goal: strings.goal, answers: words.answers, ...strings.lists }[part];
  const draft = isList(part) ? editor.drafts.get(part) : undefined;
  return html`
    <div class="section ${part}">
      <dt>${name} ${isList(part) ? renderAddButton(context, part, false) : nothing}</dt>
      <dd>
        <ul>
          ${repeat(
            rows,
            ({ item }) => item.id,
            (row) => renderItem(context, row),
          )}
          ${dropped.map((text) => html`<li>${renderLine({ text, change: 'removed' }, strings)}</li>`)}
          ${draft ? html`<li>${renderDraft({ editor, words, draft, label: words.newIn(name) })}</li>` : nothing}
        </ul>
      </dd>
    </div>
  `;
}

function renderRemoved({ editor, words }: ViewContext, removed: RequirementItem[]): TemplateResult | typeof nothing {
  if (removed.length === 0) return nothing;
  const renderOne = (item: RequirementItem): TemplateResult => html`
    <li class="line">
      <span class="words text muted">${item.text}</span>
      <button
        class="quiet"
        aria-label=${words.about(words.restore, item.text)}
        @click=${() => editor.click({ action: 'restore', item })}
      >
        ${words.restore}
      </button>
    </li>
  `;
  return html`
    <details>
      <summary class="muted fine">${words.removedByYou(removed.length)}</summary>
      <ul>
        ${repeat(removed.toReversed(), ({ id }) => id, renderOne)}
      </ul>
    </details>
  `;
}

/** The record with the controls that change it. */
export function renderEditableRecord(context: ViewContext, record: EditableRecord): TemplateResult {
  const { editor, strings, words } = context;
  const shown = REQUIREMENT_PARTS.map((part) => sectionOf(context, record, part)).filter(
    ({ part, rows, dropped }) => rows.length + dropped.length > 0 || editor.drafts.get(part),
  );
  const empty = REQUIREMENT_LISTS.filter((name) => !shown.some(({ part }) => part === name));
  const added = shown.flatMap(({ rows }) => rows).filter(({ isNew }) => isNew).length;
  const dropped = shown.flatMap((section) => section.dropped).length;
  const renderSections = (sections: Section[]): unknown =>
    repeat(
      sections,
      ({ part }) => part,
      (section) => renderSection(context, section),
    );
  return html`
    ${renderTaskQuestion(context, record.items)} ${renderGroups(shown, record.isUnsettledFirst, renderSections)}
    <div class="more">${empty.map((part) => renderAddButton(context, part, true))}</div>
    ${renderRemoved(context, record.removed)}
    ${record.previous ? html`<p class="muted fine">${strings.changes(record.previous.revision, added, dropped)}</p>` : nothing}
    ${renderFailure(editor.actions.failureOf(CLICKS), words, words.changedMeanwhile)}
    <p class="told muted fine" role="status">${editor.hasSaved ? words.told : ''}</p>
  `;
}
