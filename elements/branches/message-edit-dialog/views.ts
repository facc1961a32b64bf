import { html, nothing, type TemplateResult } from 'lit';
import {
  hasEffects,
  type BranchPreview,
  type ModelChoice,
  type ModelOption,
} from '../../../host/contract/branches/index.js';
import type { BranchStrings } from '../strings.js';
import { iconButton } from '../../foundation/icons.js';
import type { EditDraft } from './edit-draft.js';

/** What the parts of the dialog show, and how they change it. */
export interface DraftView {
  draft: EditDraft;
  models: ModelOption[];
  /** By the image's index. */
  thumbnails: Map<number, string>;
  strings: BranchStrings;
  /** Runs a change to the draft unless it is being sent, and renders again. */
  change: (apply: () => void) => void;
}

type Part = TemplateResult | typeof nothing;

export function optionOf(models: ModelOption[], choice: ModelChoice | undefined): ModelOption | undefined {
  return models.find(({ provider, model }) => provider === choice?.provider && model === choice.model);
}

export function renderImages({ draft, thumbnails, strings, change }: DraftView): Part {
  if (draft.preview.images.length === 0) return nothing;
  const kept = draft.keptImages;
  const items = draft.preview.images.map(({ name, url = '' }, index) => {
    const [isKept, source] = [kept.includes(index), thumbnails.get(index) ?? url];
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

export function renderSteering({ draft, strings, change }: DraftView): Part {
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

export function renderLeftBehind(
  { laterTurns, isRunning, effects }: BranchPreview,
  strings: BranchStrings,
): TemplateResult {
  const { files, commands, tools } = effects;
  const warning = html`
    <div class="notice">
      <p><strong>${strings.disk}</strong> ${files.length > 0 ? strings.files(files.length) : nothing}</p>
      ${
        files.length > 0
          ? html`<ul class="scrolls" tabindex="0">
              ${files.map((path) => html`<li><code>${path}</code></li>`)}
            </ul>`
          : nothing
      }
      ${commands > 0 ? html`<p>${strings.commands(commands)}</p>` : nothing}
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
