import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import {
  hasEffects,
  isSameModel,
  type BranchPreview,
  type ModelChoice,
  type ModelOption,
} from '../../../host/contract/branches/index.js';
import type { Failure } from '../../foundation/failure.js';
import { iconButton } from '../../foundation/icons.js';
import type { EditDraft } from './edit-draft.js';
import type { DialogStrings } from './strings.js';

/** What the parts of the dialog show, and how they change it. */
export interface DraftView {
  draft: EditDraft;
  isSending: boolean;
  models: ModelOption[];
  modelsFailure: Failure | undefined;
  /** By the image's index. */
  thumbnails: Map<number, string>;
  strings: DialogStrings;
  /** Runs a change to the draft unless it is being sent, and renders again. */
  change: (apply: () => void) => void;
  /** Goes back to the original message. */
  reset: () => void;
}

type Part = TemplateResult | typeof nothing;

function optionOf(models: ModelOption[], choice: ModelChoice | undefined): ModelOption | undefined {
  return models.find(({ provider, model }) => provider === choice?.provider && model === choice.model);
}

/** The chosen model's name, if it cannot read the images that are kept. */
export function blindModelOf({ model, keptImages, preview }: EditDraft, models: ModelOption[]): string | undefined {
  const option = optionOf(models, model);
  const hasImages = keptImages.length > 0 || (preview.keepsImages && !isSameModel(model, preview.model));
  return option && !option.acceptsImages && hasImages ? option.name : undefined;
}

function renderNotice(tone: 'info' | 'warning' | 'error', text: string | false | undefined): Part {
  if (!text) return nothing;
  return html`<p class="notice ${tone === 'warning' ? '' : tone}" role=${tone === 'error' ? 'alert' : nothing}>
    ${text}
  </p>`;
}

/** The message, and all that the person should know before sending it. */
export function renderDraft(view: DraftView): TemplateResult {
  const { draft, strings, modelsFailure, change } = view;
  const { preview } = draft;
  const hasImages = draft.keptImages.length > 0;
  const blindModel = blindModelOf(draft, view.models);
  const restored = html`
    <p class="with-action muted small-print">
      <span>${strings.restored}</span>
      <button class="small" @click=${view.reset}>${strings.reset}</button>
    </p>
  `;
  return html`
    ${renderNotice('info', preview.goesBack && strings.goesBack)}
    ${renderNotice('info', preview.joinsEarlier && strings.joinsEarlier)}
    <textarea
      aria-label=${strings.message}
      placeholder=${hasImages ? nothing : strings.empty}
      ?readonly=${view.isSending}
      .value=${live(draft.text)}
      @input=${({ target }: Event) => change(() => draft.setText((target as HTMLTextAreaElement).value))}
    ></textarea>
    ${draft.isRestored ? restored : nothing} ${renderImages(view)}
    ${renderNotice('error', blindModel !== undefined && strings.blind(blindModel, hasImages))}
    ${renderNotice('error', !draft.isKept && strings.notKept)}
    ${renderNotice('warning', preview.uncarried.length > 0 && strings.uncarried(preview.uncarried))}
    ${renderSteering(view)} ${renderLeftBehind(preview, strings)}
    ${renderNotice('info', modelsFailure && draft.model && strings.modelsFailed(modelsFailure.message))}
  `;
}

function renderImages({ draft, thumbnails, strings, change }: DraftView): Part {
  if (draft.preview.images.length === 0) return nothing;
  const kept = draft.keptImages;
  const items = draft.preview.images.map(({ name, url = '' }, index) => {
    const isKept = kept.includes(index);
    const source = thumbnails.get(index) ?? url;
    const toggle = (): void => change(() => draft.toggleImage(index));
    return html`
      <li class=${isKept ? '' : 'removed'}>
        ${source ? html`<img src=${source} alt="" />` : html`<span class="blank"></span>`}
        <span class="name" title=${name}>${name}</span>
        ${iconButton(isKept ? 'close' : 'plus', (isKept ? strings.removeImage : strings.keepImage)(name), toggle)}
      </li>
    `;
  });
  return html`<ul class="images" aria-label=${strings.images}>
    ${items}
  </ul>`;
}

function renderSteering({ draft, strings, change }: DraftView): Part {
  const missing = draft.preview.steering.filter((words) => !draft.text.includes(`\n\n${words}`));
  if (missing.length === 0) return nothing;
  const add = (): void => change(() => draft.setText([draft.text, ...missing].join('\n\n')));
  return html`
    <div class="notice info">
      <p class="with-action">
        <span>${strings.steering}</span><button class="small" @click=${add}>${strings.addSteering}</button>
      </p>
      <div class="scrolls" tabindex="0">${missing.map((words) => html`<blockquote>${words}</blockquote>`)}</div>
    </div>
  `;
}

function renderLeftBehind({ laterTurns, isRunning, effects }: BranchPreview, strings: DialogStrings): TemplateResult {
  const { files, commands, tools } = effects;
  const fileList = html`
    <ul class="scrolls" tabindex="0">
      ${files.map((path) => html`<li><code>${path}</code></li>`)}
    </ul>
  `;
  const warning = html`
    <div class="notice">
      <p><strong>${strings.disk}</strong> ${files.length > 0 ? strings.files(files.length) : nothing}</p>
      ${files.length > 0 ? fileList : nothing} ${commands > 0 ? html`<p>${strings.commands(commands)}</p>` : nothing}
      ${tools.length > 0 ? html`<p>${strings.tools(tools)}</p>` : nothing}
    </div>
  `;
  return html`
    <p class="muted small-print">${strings.leaves(laterTurns)} ${isRunning ? strings.running : nothing}</p>
    ${hasEffects(effects) ? warning : nothing}
  `;
}

function renderEffort(
  { draft, strings, change }: DraftView,
  choice: ModelChoice,
  option: ModelOption | undefined,
): Part {
  const current = choice.reasoningEffort ?? option?.defaultEffort ?? '';
  const listed = option?.efforts ?? [];
  if (listed.length === 0 && !current) return nothing;
  const efforts = listed.some(({ id }) => id === current)
    ? listed
    : [{ id: current, name: current || strings.defaultEffort }, ...listed];
  const choose = ({ target }: Event): void =>
    change(() => draft.setModel({ ...choice, reasoningEffort: (target as HTMLSelectElement).value || undefined }));
  return html`
    <select aria-label=${strings.effort} title=${strings.effort} @change=${choose}>
      ${efforts.map(({ id, name }) => html`<option value=${id} .selected=${id === current}>${name}</option>`)}
    </select>
  `;
}

/** The current model is offered even while the list is loading, or no longer holds it. */
export function renderModel(view: DraftView): Part {
  const { draft, models, strings, change } = view;
  const choice = draft.model;
  if (!choice) return nothing;
  const current = optionOf(models, choice);
  const hasProviders = models.some(({ provider }) => provider !== models[0]?.provider);
  const choose = ({ target }: Event): void => {
    const { provider, model, efforts, defaultEffort } = models[
      Number((target as HTMLSelectElement).value)
    ] as ModelOption;
    const reasoningEffort = efforts.find(({ id }) => id === choice.reasoningEffort)?.id ?? defaultEffort;
    change(() => draft.setModel({ provider, model, reasoningEffort }));
  };
  const item = (option: ModelOption, index: number): TemplateResult =>
    html`<option value=${index} .selected=${option === current}>
      ${hasProviders ? `${option.name} · ${option.providerName}` : option.name}
    </option>`;
  return html`
    <select aria-label=${strings.model} title=${strings.model} @change=${choose}>
      ${current ? nothing : html`<option selected disabled>${choice.model}</option>`} ${models.map(item)}
    </select>
    ${renderEffort(view, choice, current)}
  `;
}
