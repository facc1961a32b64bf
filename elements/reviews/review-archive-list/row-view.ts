import { html, nothing, type TemplateResult } from 'lit';
import type { ReviewRow, SnippetPart } from '../../../host/contract/reviews/index.js';
import type { CopyController } from '../../foundation/clipboard.js';
import type { Failure } from '../../foundation/failure.js';
import type { Language } from '../../foundation/language.js';
import { projectName } from '../../foundation/project-name.js';
import { renderDetail, worded } from '../../foundation/worded.js';
import type { RowCommand } from './rows-controller.js';
import type { ArchiveStrings } from './strings.js';

export type RowAction = RowCommand | 'askToDelete' | 'keep';

/** What the list knows of one row beyond its data. */
export interface RowView {
  strings: ArchiveStrings;
  language: Language;
  projects: string[];
  /** The whole text, while it is expanded. */
  text: string | undefined;
  isConfirming: boolean;
  copyState: CopyController['state'];
  failure: Failure | undefined;
  act: (action: RowAction) => void;
}

/** A session's title, else the start of its id. */
export function titleOf({ title, sessionId }: Pick<ReviewRow, 'title' | 'sessionId'>): string {
  return title || sessionId.replace(/^session-/, '').slice(0, 8);
}

function whyNoPdfOf({ file, fallback }: ReviewRow, strings: ArchiveStrings): string | undefined {
  if (file === 'none') return strings.unwritten;
  return file === 'md' && fallback ? strings.fallback(fallback) : undefined;
}

/** When and in which project. */
export function renderPlace(
  at: number,
  project: string,
  { language, projects }: Pick<RowView, 'language' | 'projects'>,
): TemplateResult {
  const time = new Date(at);
  return html`
    <time datetime=${time.toISOString()}
      >${time.toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })}</time
    >
    ${project ? html`<span title=${project}>${projectName(project, [...new Set([...projects, project])])}</span>` : nothing}
  `;
}

export function renderSnippet(snippet: SnippetPart[]): (TemplateResult | string)[] {
  return snippet.map(({ text, isMatch }) => (isMatch ? html`<mark>${text}</mark>` : text));
}

export function renderRow(row: ReviewRow, view: RowView): TemplateResult {
  const { strings, language, text, failure, act } = view;
  const button = (action: RowAction, label: string, kind = 'quiet'): TemplateResult =>
    html`<button class=${kind} data-action=${action} @click=${() => act(action)}>${label}</button>`;
  const whyNoPdf = whyNoPdfOf(row, strings);
  const rawCause = row.fallback?.kind === 'failed' && language !== 'en' ? row.fallback.detail : undefined;
  const printAgain = row.fallback?.kind === 'switched-off' ? nothing : button('print', strings.tryAgain, 'small');
  const actions = html`
    <div class="actions">
      ${button('open', strings.open)}
      <button class="quiet" aria-expanded=${text !== undefined} @click=${() => act('expand')}>
        ${text === undefined ? strings.expand : strings.collapse}
      </button>
      ${button('copy', strings[view.copyState])} ${button('download', strings.download)}
      ${button('goToSession', strings.goToSession)} ${button('askToDelete', strings.delete, 'quiet end')}
    </div>
  `;
  // Cancel takes the place of Delete, so a double click deletes nothing.
  const confirmation = html`
    <p class="with-action notice error" role="alert">
      <span>${strings.confirmDelete}</span> ${button('delete', strings.deleteForGood, 'small danger')}
      ${button('keep', strings.cancel, 'small')}
    </p>
  `;
  return html`
    <li class="row" data-id=${row.id} aria-labelledby="title-${row.id}">
      <h2 id="title-${row.id}">${titleOf(row)}</h2>
      <p class="facts">
        ${renderPlace(row.createdAt, row.project, view)}
        <span>${strings.length(row.length.toLocaleString(language))}</span>
        <span class="tag">${strings.files[row.file]}</span>
      </p>
      <p>${row.snippet ? renderSnippet(row.snippet) : row.summary}</p>
      ${
        whyNoPdf
          ? html`<p class="facts">${whyNoPdf} ${printAgain}</p>
              ${renderDetail(rawCause, language)}`
          : nothing
      }
      ${failure ? html`<p class="notice error" role="alert">${worded(failure, strings.failed)}</p>` : nothing}
      ${view.isConfirming ? confirmation : actions}
      ${text === undefined ? nothing : html`<markdown-view .markdown=${text} .sessionId=${row.sessionId}></markdown-view>`}
    </li>
  `;
}
