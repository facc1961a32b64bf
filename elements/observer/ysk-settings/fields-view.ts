import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ModelOption } from '../../../host/contract/branches/index.js';
import { OBSERVER_RANGES, type ObserverModel, type ObserverOverview } from '../../../host/contract/observer/index.js';
import { isLost } from '../pause.js';
import { renderError, type View } from '../views.js';
import type { Field, OverviewController } from './overview-controller.js';
import type { OptionStrings } from './strings.js';

export interface FieldsView {
  overview: ObserverOverview;
  models: ModelOption[];
  controller: OverviewController;
  strings: OptionStrings;
}

type NumberField = keyof typeof OBSERVER_RANGES;

/** `key` is the option's value in the menu, and `setting` what choosing it saves. */
interface MenuItem {
  key: string;
  label: string;
  setting: unknown;
}

const keyOf = (model: ObserverModel | null): string => (model ? JSON.stringify([model.provider, model.model]) : '');
const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;

function renderRow(field: Field, control: TemplateResult, more: View, view: FieldsView): TemplateResult {
  const { overview, controller, strings } = view;
  const [label, hint] = strings.fields[field];
  const lost = isLost(overview.pause, field) ? html` <span class="lost">${strings.lostSetting}</span>` : nothing;
  return html`
    <div class="row">
      <div>
        <label for=${field}>${label}</label>
        <p id="${field}-hint" class="fine">${hint}${lost}</p>
      </div>
      ${control} ${more} ${renderError(strings.failed, controller.failureOf(field))}
    </div>
  `;
}

function renderMenu(field: Field, items: MenuItem[], chosenKey: string, { controller }: FieldsView): TemplateResult {
  const onChange = (event: Event): void => {
    const item = items.find(({ key }) => key === valueOf(event));
    if (item) void controller.save(field, item.setting);
  };
  const option = ({ key, label }: MenuItem): TemplateResult =>
    html`<option value=${key} .selected=${live(key === chosenKey)}>${label}</option>`;
  return html`
    <select id=${field} aria-describedby="${field}-hint" @change=${onChange}>
      ${items.map(option)}
    </select>
  `;
}

function renderLanguage(view: FieldsView): TemplateResult {
  const labels = { auto: view.strings.followInterface, en: 'English', zh: '中文' };
  const items = Object.entries(labels).map(([key, label]) => ({ key, label, setting: key }));
  return renderRow('language', renderMenu('language', items, view.overview.settings.language, view), nothing, view);
}

function renderModel(view: FieldsView): TemplateResult {
  const { models, strings } = view;
  const chosen = view.overview.settings.model;
  const listed = models.find((model) => keyOf(model) === keyOf(chosen));
  const hasOneProvider = new Set(models.map(({ provider }) => provider)).size === 1;
  const itemOf = (setting: ObserverModel | null, label: string): MenuItem => ({ key: keyOf(setting), label, setting });
  const items = [
    itemOf(null, strings.followSession),
    ...models.map(({ provider, model, name, providerName }) =>
      itemOf({ provider, model }, hasOneProvider ? name : `${name} · ${providerName}`),
    ),
  ];
  if (chosen && !listed) items.push(itemOf(chosen, chosen.model));
  const warning = chosen
    ? html`<p class="notice" role="status">${strings.sentTo(listed?.providerName ?? chosen.provider)}</p>`
    : nothing;
  return renderRow('model', renderMenu('model', items, keyOf(chosen), view), warning, view);
}

function renderTurnEnd(view: FieldsView): TemplateResult {
  const { checkAtTurnEnd = true } = view.overview.settings;
  const toggle = html`
    <button
      id="checkAtTurnEnd"
      role="switch"
      aria-checked=${checkAtTurnEnd}
      aria-describedby="checkAtTurnEnd-hint"
      @click=${() => view.controller.save('checkAtTurnEnd', !checkAtTurnEnd)}
    ></button>
  `;
  return renderRow('checkAtTurnEnd', toggle, nothing, view);
}

function renderNumber(field: NumberField, view: FieldsView): TemplateResult {
  const { overview, controller, strings } = view;
  const [least, greatest] = OBSERVER_RANGES[field];
  const isInvalid = controller.isInvalid(field);
  const onChange = (event: Event): void => {
    // A Chinese keyboard may give full-width digits.
    const typed = valueOf(event).normalize('NFKC').trim();
    const number = /^\d+$/.test(typed) ? Number(typed) : NaN;
    if (number >= least && number <= greatest) void controller.save(field, number);
    else controller.refuse(field);
  };
  const input = html`
    <input
      id=${field}
      inputmode="numeric"
      autocomplete="off"
      aria-invalid=${isInvalid}
      aria-describedby="${field}-${isInvalid ? 'range' : 'hint'}"
      .value=${String(overview.settings[field])}
      @change=${onChange}
    />
  `;
  const range = html`<p id="${field}-range" class="notice error" role="alert">${strings.range(least, greatest)}</p>`;
  return renderRow(field, input, isInvalid ? range : nothing, view);
}

/** A row for each setting. */
export function renderFields(view: FieldsView): TemplateResult {
  const numbers = (Object.keys(OBSERVER_RANGES) as NumberField[]).map((field) => renderNumber(field, view));
  return html`${renderLanguage(view)}${renderModel(view)}${renderTurnEnd(view)}${numbers}`;
}
