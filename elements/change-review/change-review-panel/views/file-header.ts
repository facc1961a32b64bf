import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ErrorCode, Words } from '../../../../host/contract/errors.js';
import { renderFailure } from '../../../checkpoints/failure-view.js';
import type { Failure } from '../../../foundation/failure.js';
import { icon, iconButton } from '../../../foundation/icons.js';
import { visibleText } from '../../../markdown/code/visible-text.js';
import type { PanelModel } from '../panel-model.js';
import type { Section } from '../sections.js';
import type { PanelStrings } from '../strings.js';
import { renderCounts } from './counts.js';

function renderPath(path: string): TemplateResult {
  const cut = path.lastIndexOf('/') + 1;
  return html`<bdi class="path"
    ><span class="muted">${visibleText(path.slice(0, cut))}</span>${visibleText(path.slice(cut))}</bdi
  >`;
}

function renderBadges({ file, isOutside }: Section, strings: PanelStrings): TemplateResult[] {
  const words: string[] = [];
  if (file.status !== 'modified' && !file.isReverted) words.push(strings.fileStatuses[file.status]);
  if (isOutside && file.status === 'modified') words.push(strings.outside);
  if (file.restoreIds?.length) words.push(file.isReverted ? strings.reverted : strings.partlyReverted);
  return words.map((word) => html`<span class="badge">${word}</span>`);
}

function renderChangeActions({ list, reverts }: PanelModel, section: Section, strings: PanelStrings): TemplateResult {
  const { file } = section;
  // The second half of a double click would land on the button that has taken this one's place.
  const button = (style: string, label: string, act: () => Promise<void>): TemplateResult => html`
    <button
      class=${style}
      aria-disabled=${reverts.isBusyWith(file) ? 'true' : nothing}
      @click=${(event: MouseEvent) => (event.detail < 2 ? act() : undefined)}
    >
      ${label}
    </button>
  `;
  return html`
    ${file.restoreIds?.length ? button('small undo-revert', strings.undoRevert, () => reverts.undo(file)) : nothing}
    ${file.isReverted ? nothing : button('quiet revert', strings.revert, () => reverts.revert(file))}
    <label class="check">
      <input type="checkbox" .checked=${live(list.isViewed(section))} @change=${() => list.toggleViewed(section)} />
      ${strings.viewed}
    </label>
  `;
}

/** The host speaks of a restore, and names the file that this header already does. */
const REVERT_WORDS: Partial<Record<ErrorCode, Words>> = {
  RESTORE_CONFLICT: {
    en: 'The file has been changed since, and those edits would be lost.',
    zh: '此文件之后又被改动过，继续操作会丢失那些编辑。',
  },
  CHANGE_STALE: {
    en: 'This is no longer the latest change to the file. Look at it again.',
    zh: '这已不是此文件最新的改动，请重新查看。',
  },
  CHANGE_NOT_TEXT: { en: 'This file can only be reverted as a whole.', zh: '此文件只能整体回退。' },
};

function asRevertFailure(failure: Failure): Failure {
  return { ...failure, words: (failure.code && REVERT_WORDS[failure.code]) ?? failure.words };
}

function renderRevertFailure({ reverts, list }: PanelModel, { file }: Section, strings: PanelStrings): unknown {
  const failed = reverts.failureOf(file);
  if (!failed) return nothing;
  const dismiss = (): void => {
    reverts.dismiss(file);
    void list.focusIn(file.path, failed.isUndo ? '.undo-revert' : '.revert');
  };
  return html`
    <div class="notice error with-action">
      ${renderFailure(failed.isUndo ? strings.notUndone : strings.notReverted, asRevertFailure(failed.failure))}
      ${iconButton('close', strings.dismiss, dismiss)}
    </div>
  `;
}

/** It sticks to the top, so Undo and the reason for a refusal are in sight wherever in the file the person is. */
export function renderFileHeader(model: PanelModel, section: Section, strings: PanelStrings): TemplateResult {
  const { list } = model;
  const { file, isOutside } = section;
  const isOpen = list.isOpen(section);
  return html`
    <div class="file-top">
      <div class="file-head">
        <button class="toggle" aria-expanded=${isOpen} @click=${() => list.setOpen(section, !isOpen)}>
          ${icon(isOpen ? 'down' : 'next')}${renderPath(file.path)}
        </button>
        ${renderBadges(section, strings)} ${renderCounts(file, strings)}
        <div class="file-actions">
          ${iconButton('comment', strings.commentOnFile, () => void model.commentOnFile(section))}
          ${isOutside ? nothing : renderChangeActions(model, section, strings)}
        </div>
      </div>
      ${renderRevertFailure(model, section, strings)}
    </div>
  `;
}
