import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { RequirementItem } from '../../../../host/contract/requirements/items.js';
import type { Failure } from '../../../foundation/failure.js';
import { isComposing } from '../../../foundation/focus.js';
import { worded } from '../../../foundation/worded.js';
import { isUntouched, keyOf, limitOf, type Draft } from './drafts.js';
import type { Editor } from './editor.js';
import type { EditingStrings } from './strings.js';

interface DraftView {
  editor: Editor;
  words: EditingStrings;
  draft: Draft;
  label: string;
  /** The draft's item as it is now, if it is still there. */
  current?: RequirementItem | undefined;
}

/** `whenChanged` is what to say if the item was changed meanwhile. */
export function renderFailure(
  failure: Failure | undefined,
  words: EditingStrings,
  whenChanged: string,
): TemplateResult | typeof nothing {
  if (!failure) return nothing;
  const known: Partial<Record<string, string>> = { REQUIREMENT_CHANGED: whenChanged, REQUIREMENTS_FULL: words.isFull };
  return html`<p class="notice error" role="alert">${known[failure.code ?? ''] ?? worded(failure, words.notSaved)}</p>`;
}

/** What has become of the item since the person began. */
function newsOf({ draft, current, words }: DraftView, failure: Failure | undefined): string {
  if (draft.action === 'add') return '';
  if (!current) return words.isGone;
  const isDifferent = current.text !== draft.item.text || failure?.code === 'REQUIREMENT_CHANGED';
  return isDifferent ? words.nowReads(current.text) : '';
}

export function renderDraft(view: DraftView): TemplateResult {
  const { editor, words, draft, label } = view;
  const key = keyOf(draft);
  const isBusy = editor.actions.isBusyWith(key);
  const failure = editor.actions.failureOf(key);
  const { length } = draft.text.trim();
  const isTooLong = length > limitOf(draft);
  const onKeyDown = (event: KeyboardEvent): void => {
    const isSave = event.key === 'Enter' && !event.shiftKey;
    // Escape never costs words. With some typed, it goes on to close the card, which keeps them.
    const isCancel = event.key === 'Escape' && isUntouched(draft);
    if (isComposing(event) || !(isSave || isCancel)) return;
    event.preventDefault();
    event.stopPropagation();
    if (isSave) void editor.save(draft);
    else editor.cancel(draft);
  };
  return html`
    <div class="draft" data-key=${key}>
      <textarea
        rows="1"
        data-control="field ${key}"
        aria-label=${label}
        aria-invalid=${isTooLong}
        aria-describedby="news-${key}"
        placeholder=${draft.action === 'edit' ? nothing : label}
        ?readonly=${isBusy}
        .value=${live(draft.text)}
        @input=${({ target }: Event) => editor.drafts.set({ ...draft, text: (target as HTMLTextAreaElement).value })}
        @keydown=${onKeyDown}
      ></textarea>
      <div id="news-${key}" class="news" role="status">
        <p class="text muted">${newsOf(view, failure)}</p>
        <p class="too-long">${isTooLong ? words.tooLong(length, limitOf(draft)) : ''}</p>
      </div>
      ${renderFailure(failure, words, words.editedElsewhere)}
      <div class="buttons">
        <button class="quiet" @click=${() => editor.cancel(draft)}>${words.cancel}</button>
        <button
          class="small primary"
          aria-disabled=${isBusy || isTooLong || length === 0}
          @click=${() => editor.save(draft)}
        >
          ${words.save}
        </button>
      </div>
    </div>
  `;
}
