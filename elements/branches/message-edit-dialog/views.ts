import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isSameModel, type ModelChoice, type ModelOption } from '../../../host/contract/branches/index.js';
import type { RestorePreview, RestoreReceipt } from '../../../host/contract/checkpoints/restores.js';
import type { Failure } from '../../foundation/failure.js';
import { iconButton } from '../../foundation/icons.js';
import { worded } from '../../foundation/worded.js';
import type { EditDraft } from './edit-draft.js';
import type { DialogStrings } from './strings.js';

export interface FilesView {
  /** Whether checkpoints stand behind the dialog. */
  hasList: boolean;
  given: RestorePreview | undefined;
  /** The restore of an attempt that then failed. */
  receipt: RestoreReceipt | undefined;
  onChoice: () => void;
  undo: () => void;
}

/** What the parts of the dialog show, and how they change it. */
export interface DraftView {
  draft: EditDraft;
  isSending: boolean;
  models: ModelOption[];
  modelsFailure: Failure | undefined;
  /** By the image's index. */
  thumbnails: Map<number, string>;
  files: FilesView;
  strings: DialogStrings;
  /** Runs a change to the draft unless it is being sent, and renders again. */
  change: (apply: () => void) => void;
  /** Goes back to the original message. */
  reset: () => void;
}

export type Part = TemplateResult | typeof nothing;

function optionOf(models: ModelOption[], choice: ModelChoice | undefined): ModelOption | undefined {
  return models.find(({ provider, model }) => provider === choice?.provider && model === choice.model);
}

/** The chosen model's name, if it cannot read the images that are kept. */
export function blindModelOf({ model, keptImages, preview }: EditDraft, models: ModelOption[]): string | undefined {
  const option = optionOf(models, model);
  const hasImages = keptImages.length > 0 || (preview.keepsImages && !isSameModel(model, preview.model));
  return option && !option.acceptsImages && hasImages ? option.name : undefined;
}

function renderNotice(tone: 'info' | 'warning' | 'error', text: unknown): Part {
  if (!text) return nothing;
  return html`<p class="notice ${tone === 'warning' ? '' : tone}" role=${tone === 'error' ? 'alert' : nothing}>
    ${text}
  </p>`;
}

/** The message, and what the person should know of it before sending it. */
export function renderDraft(view: DraftView): TemplateResult {
  const { draft, strings, modelsFailure, change } = view;
  const { preview, isFromApproval } = draft;
  const hasImages = draft.keptImages.length > 0;
  const placeholder = isFromApproval ? strings.instruction : strings.empty;
  const blindModel = blindModelOf(draft, view.models);
  const restored = html`
    <p class="with-action muted small-print">
      <span>${strings.restored}</span>
      <button class="small" @click=${view.reset}>${strings.reset}</button>
    </p>
  `;
  return html`
    ${renderNotice('info', !isFromApproval && preview.goesBack && strings.goesBack)}
    ${renderNotice('info', !isFromApproval && preview.joinsEarlier && strings.joinsEarlier)}
    ${renderNotice('warning', !isFromApproval && preview.lacksInput && strings.lacksInput)}
    <textarea
      class=${isFromApproval ? 'short' : ''}
      aria-label=${isFromApproval ? strings.instruction : strings.message}
      placeholder=${hasImages ? nothing : placeholder}
      ?readonly=${view.isSending}
      .value=${live(draft.text)}
      @input=${({ target }: Event) => change(() => draft.setText((target as HTMLTextAreaElement).value))}
    ></textarea>
    ${draft.isRestored ? restored : nothing} ${renderImages(view)}
    ${renderNotice('error', blindModel !== undefined && strings.blind(blindModel, hasImages))}
    ${renderNotice('error', !draft.isKept && strings.notKept)}
    ${renderNotice('warning', !isFromApproval && preview.uncarried.length > 0 && strings.uncarried(preview.uncarried))}
    ${renderSteering(view)}
    ${renderNotice('info', modelsFailure && draft.model && worded(modelsFailure, strings.modelsFailed))}
  `;
}

function renderImages({ draft, thumbnails, strings, change }: DraftView): Part {
  if (draft.preview.images.length === 0 || draft.isFromApproval) return nothing;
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
  const isAdded = (words: string): boolean =>
    draft.text.includes(`\n\n${words}`) || (draft.isFromApproval && draft.text.startsWith(words));
  const missing = draft.start.steering.filter((words) => !isAdded(words));
  if (missing.length === 0) return nothing;
  const add = (): void => change(() => draft.setText([draft.text, ...missing].filter(Boolean).join('\n\n')));
  return html`
    <div class="notice info">
      <p class="with-action">
        <span>${strings.steering}</span><button class="small" @click=${add}>${strings.addSteering}</button>
      </p>
      <div class="scrolls" tabindex="0">${missing.map((words) => html`<blockquote>${words}</blockquote>`)}</div>
    </div>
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
