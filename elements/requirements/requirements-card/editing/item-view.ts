import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { RequirementItem } from '../../../../host/contract/requirements/items.js';
import { icon, type IconName } from '../../../foundation/icons.js';
import type { RequirementStrings } from '../../strings.js';
import { renderLine } from '../record-view.js';
import { renderDraft } from './draft-view.js';
import { CLICKS, type Editor } from './editor.js';
import type { EditingStrings } from './strings.js';

export interface ViewContext {
  editor: Editor;
  strings: RequirementStrings;
  words: EditingStrings;
}

export interface Row {
  item: RequirementItem;
  index: number;
  /** The agent added it in its latest revision. */
  isNew?: boolean;
  /** It is shown only because the person is typing about it. */
  isGone?: boolean;
}

function renderActions({ editor, words }: ViewContext, { item, index }: Row): TemplateResult {
  const { id, part, text, source, isConfirmed } = item;
  const button = (action: 'edit' | 'remove', name: IconName, onClick: () => unknown): TemplateResult => html`
    <button
      class="icon"
      data-control="${action} ${id}"
      aria-label=${words.about(words[action], text)}
      title=${words[action]}
      @click=${onClick}
    >
      ${icon(name)}
    </button>
  `;
  const answer = html`
    <button
      class="small"
      data-control="answer ${id}"
      aria-label=${words.about(words.answer, text)}
      @click=${() => editor.open({ action: 'answer', item, index, text: '' })}
    >
      ${words.answer}
    </button>
  `;
  const confirmation = isConfirmed ? words.confirmed : words.confirm;
  const confirm = html`
    <button
      class="quiet ${isConfirmed ? 'confirmed' : ''}"
      aria-label=${words.about(confirmation, text)}
      title=${isConfirmed ? words.unconfirm : nothing}
      @click=${() => editor.click({ action: 'confirm', item, isConfirmed: !isConfirmed })}
    >
      ${confirmation}
    </button>
  `;
  return html`
    <span class="actions">
      ${part === 'questions' ? answer : nothing} ${part !== 'questions' && source === 'agent' ? confirm : nothing}
      ${button('edit', 'edit', () => editor.open({ action: 'edit', item, index, text }))}
      ${part === 'goal' ? nothing : button('remove', 'trash', () => editor.click({ action: 'remove', item }))}
    </span>
  `;
}

function renderTick({ editor, words }: ViewContext, item: RequirementItem): TemplateResult {
  const isTicked = item.isTicked ?? false;
  return html`
    <label class="tick" title=${words.tick}>
      <input
        type="checkbox"
        aria-label=${words.about(words.tick, item.text)}
        .checked=${editor.actions.isBusyWith(CLICKS) ? isTicked : live(isTicked)}
        @change=${({ target }: Event) =>
          editor.click({ action: 'tick', item, isTicked: (target as HTMLInputElement).checked })}
      />
    </label>
  `;
}

function renderClaim({ claim }: RequirementItem, words: EditingStrings): TemplateResult | typeof nothing {
  if (!claim) return nothing;
  return html`
    <p class="claim muted fine">
      <span class=${claim.isMet ? 'met' : 'unmet'}>${words.claim(claim.isMet, claim.turn)}</span>
      <span class="text">${claim.evidence}</span>
    </p>
  `;
}

function renderStanding(context: ViewContext, row: Row): TemplateResult {
  const { strings, words } = context;
  const { item } = row;
  return html`
    <div class="line">
      ${item.part === 'acceptance' ? renderTick(context, item) : nothing}
      <p class="words">
        ${renderLine({ text: item.text, change: row.isNew ? 'added' : undefined }, strings)}
        <span class="source ${item.source}">${words.sources[item.source]}</span>
      </p>
      ${renderActions(context, row)}
    </div>
    ${item.carriedOver ? html`<p class="earlier fine">${words.carriedOver[item.carriedOver]}</p>` : nothing}
    ${renderClaim(item, words)}
  `;
}

export function renderItem(context: ViewContext, row: Row): TemplateResult {
  const { editor, words } = context;
  const { item } = row;
  const draft = editor.drafts.get(item.id);
  const isAnswering = draft?.action === 'answer';
  const label = isAnswering ? words.yourAnswer : words.about(words.edit, item.text);
  const current = row.isGone ? undefined : item;
  return html`
    <li>
      ${item.question ? html`<p class="text muted">${item.question}</p>` : nothing}
      ${isAnswering ? html`<p class="text">${draft.item.text}</p>` : nothing}
      ${draft ? renderDraft({ editor, words, draft, label, current }) : renderStanding(context, row)}
    </li>
  `;
}
