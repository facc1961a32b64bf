import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { PathState } from '../../../../host/contract/checkpoints/states.js';
import { renderUnread } from '../../../checkpoints/failure-view.js';
import type { Failure } from '../../../foundation/failure.js';
import type { HunkRevertEvent, LineCommentEvent, LinePickEvent } from '../../code-diff/events.js';
import type { LineMark } from '../../code-diff/types.js';
import { spelledOut } from '../../../markdown/code/visible-text.js';
import { hashesOf, isPrivateFile } from '../controllers/file-list.js';
import { guessHeight } from '../controllers/viewport-controller.js';
import type { PanelModel } from '../panel-model.js';
import { hashOf, type Card, type Section } from '../sections.js';
import type { PanelStrings } from '../strings.js';
import { renderCards, slotOf } from './cards.js';
import { renderFileHeader } from './file-header.js';

/** Files past this many have no header until they come near. */
const FILES_WITH_HEADERS = 100;
const HEADER_HEIGHT = 38;

function marksOf(cards: readonly Card[], activeId: string | undefined): LineMark[] {
  return cards.flatMap((card) => {
    const kind = card.placed.comment.id === activeId ? 'active' : card.isSent ? 'earlier' : 'own';
    return card.pick ? [{ ...card.pick, kind, slot: slotOf(card) }] : [];
  });
}

function renderDiff(model: PanelModel, section: Section, strings: PanelStrings): TemplateResult {
  const { panel, session, surface, reverts, source } = model;
  const { file, isOutside } = section;
  const cards = section.cards.filter(({ pick }) => pick);
  const marks = marksOf(cards, session.activeId);
  const contentOf = (state: PathState): unknown => source.contents.get(hashOf(state) ?? '');
  const onPick = (event: LinePickEvent): void => {
    event.stopPropagation();
    surface.pick(section, event.detail.pick);
  };
  const onComment = (event: LineCommentEvent): void => {
    const { side, first, last } = event.detail;
    event.stopPropagation();
    surface.pick(section, { side, first, last });
    void session.comment('comment');
  };
  const onRevert = (event: HunkRevertEvent): void => {
    event.stopPropagation();
    event.waitUntil(reverts.revert(file, event.detail.hunks));
  };
  return html`
    <code-diff
      bare
      commentable
      ?revertable=${!isOutside}
      .path=${file.path}
      .change=${guard([isOutside ? hashOf(file.after) : file], () => file)}
      .original=${contentOf(file.before)}
      .modified=${contentOf(file.after)}
      .view=${isOutside ? 'unified' : model.view}
      .hideWhitespace=${panel.hideWhitespace}
      .marks=${guard([JSON.stringify(marks)], () => marks)}
      @line-pick=${onPick}
      @line-comment=${onComment}
      @hunk-revert=${onRevert}
      >${renderCards(model, section, cards, strings)}</code-diff
    >
  `;
}

function renderRemarks({ list }: PanelModel, section: Section, strings: PanelStrings): unknown[] {
  const { file } = section;
  const remark = (text: string, more: unknown = nothing): TemplateResult =>
    html`<div class="remark muted"><span>${text}</span>${more}</div>`;
  const open = (): void => {
    list.setOpen(section, true);
    void list.focusIn(file.path, '.toggle');
  };
  const show = html`<button class="small" @click=${open}>${strings.showPrivate}</button>`;
  return [
    isPrivateFile(file) ? remark(strings.private, list.isOpen(section) ? nothing : show) : nothing,
    file.doubt ? remark(strings.doubts[file.doubt]) : nothing,
    file.ownEdits ? remark(strings.ownEdits[file.ownEdits]) : nothing,
  ];
}

function contentFailureOf({ source }: PanelModel, { file }: Section): Failure | undefined {
  return hashesOf(file)
    .map((hash) => source.contents.failureOf(hash))
    .find(Boolean);
}

function renderCode(model: PanelModel, section: Section, strings: PanelStrings): unknown {
  const { list, source } = model;
  const failure = contentFailureOf(model, section);
  if (!list.showsCode(section)) return nothing;
  if (!list.viewport.isNear(section)) return html`<div style="height: ${guessHeight(section.file)}px"></div>`;
  if (!failure) return renderDiff(model, section, strings);
  const retry = (): void => {
    source.contents.retry();
    void list.focusIn(section.file.path, '.toggle');
  };
  return renderUnread(strings.fileNotRead, failure, strings, retry);
}

function renderFile(model: PanelModel, section: Section, isLoaded: boolean, strings: PanelStrings): TemplateResult {
  const { list, surface } = model;
  const { file, cards } = section;
  const hasDiff = list.showsCode(section) && !contentFailureOf(model, section);
  // A file keeps its room while it is read, so that those below it do not all come near.
  const room = hasDiff && !isLoaded ? `min-height: ${guessHeight(file)}px` : nothing;
  return html`
    <div
      class="file-box"
      role="group"
      aria-label=${spelledOut(file.path)}
      style=${room}
      @focusin=${() => surface.noteFocusIn(file.path)}
    >
      ${renderFileHeader(model, section, strings)} ${renderRemarks(model, section, strings)}
      ${renderCards(model, section, hasDiff ? cards.filter(({ pick }) => !pick) : cards, strings)}
      ${renderCode(model, section, strings)}
    </div>
  `;
}

/** A file without comments is rendered again only when something about it has changed. */
export function renderFiles(model: PanelModel, strings: PanelStrings): unknown {
  const { list, source, reverts, panel } = model;
  const { viewport, sections } = list;
  const { view } = model;
  const renderSection = (section: Section, index: number): unknown => {
    const { file, cards } = section;
    const isNear = viewport.isNear(section);
    const isOpen = list.isOpen(section);
    const isLoaded = isNear && hashesOf(file).every((hash) => source.contents.isSettled(hash));
    const reverting =
      isNear || index < FILES_WITH_HEADERS ? [reverts.isBusyWith(file), reverts.failureOf(file)?.failure] : [];
    const shown = [file, cards, isNear, isOpen, isLoaded, list.isViewed(section), view, panel.hideWhitespace, strings];
    return guard([...shown, ...reverting], () => {
      const body =
        isNear || index < FILES_WITH_HEADERS
          ? renderFile(model, section, isLoaded, strings)
          : html`<div class="file-box" style="height: ${HEADER_HEIGHT + (isOpen ? guessHeight(file) : 0)}px"></div>`;
      return html`<div class="file" data-path=${file.path}>${body}</div>`;
    });
  };
  return repeat(sections.slice(0, viewport.limit), ({ file }) => file.path, renderSection);
}
