import { html, nothing, type TemplateResult } from 'lit';
import { hasEffects, type BranchPreview } from '../../../host/contract/branches/index.js';
import type { DialogStrings } from './strings.js';
import type { DraftView, Part } from './views.js';

function renderActivity({ isRunning, background }: BranchPreview, strings: DialogStrings): Part {
  const { subagents = 0, jobs = [] } = background ?? {};
  if (!isRunning && subagents + jobs.length === 0) return nothing;
  return html`
    <div class="notice ${isRunning || subagents > 0 ? '' : 'info'}">
      ${isRunning ? html`<p>${strings.running}</p>` : nothing}
      ${subagents > 0 ? html`<p>${strings.subagents(subagents)}</p>` : nothing}
      ${
        jobs.length > 0
          ? html`<p>${strings.jobs}</p>
              ${renderCodes(jobs)}`
          : nothing
      }
    </div>
  `;
}

function renderCodes(items: string[]): TemplateResult {
  return html`<ul class="scrolls" tabindex="0">
    ${items.map((text) => html`<li><code>${text}</code></li>`)}
  </ul>`;
}

/** The list of files to restore or, once an attempt has restored them, the way back. */
function renderFiles({ draft, files, isSending, strings }: DraftView): Part {
  const { receipt } = files;
  if (receipt) {
    return html`
      <p class="notice info with-action">
        <span role="status">${strings.wereRestored(receipt.written.length + receipt.removed.length)}</span>
        <button class="small" aria-disabled=${isSending} @click=${files.undo}>${strings.undoRestore}</button>
      </p>
    `;
  }
  if (!files.hasList) return nothing;
  return html`
    <restore-list
      .target=${draft.start.restore?.target}
      .preview=${files.given}
      ?disabled=${isSending}
      @restore-choice=${files.onChoice}
    ></restore-list>
  `;
}

/** With a list of files, only what no restore undoes. */
function renderEffects({ draft, files: { hasList }, strings }: DraftView): Part {
  const { effects, restore } = draft.start;
  const { commands, tools } = effects;
  const files = hasList ? (restore?.uncovered ?? []) : effects.files;
  if (!hasEffects({ files, commands, tools })) return nothing;
  const heading = hasList ? strings.notRestorable : strings.disk;
  return html`
    <div class="notice ${hasList && files.length === 0 ? 'info' : ''}">
      ${
        files.length > 0
          ? html`<p><strong>${heading}</strong> ${strings.files(files.length)}</p>
              ${renderCodes(files)}`
          : nothing
      }
      ${files.length === 0 && !hasList ? html`<p><strong>${heading}</strong></p>` : nothing}
      ${commands > 0 ? html`<p>${(hasList ? strings.commandsBeyond : strings.commands)(commands)}</p>` : nothing}
      ${tools.length > 0 ? html`<p>${(hasList ? strings.toolsBeyond : strings.tools)(tools)}</p>` : nothing}
    </div>
  `;
}

/** What becomes of the original, and of what it did. */
export function renderLeftBehind(view: DraftView): TemplateResult {
  const { draft, strings } = view;
  return html`
    <p class="muted small-print">${strings.leaves(draft.start.laterTurns)}</p>
    ${renderActivity(draft.preview, strings)} ${renderFiles(view)} ${renderEffects(view)}
  `;
}
