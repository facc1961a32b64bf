import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { ModelOption } from '../../../host/contract/branches/index.js';
import { messageOf } from '../../../host/contract/errors.js';
import {
  DEFAULT_OBSERVER_SETTINGS,
  OBSERVER_RANGES,
  TOPIC_LISTS,
  type ObserverModel,
  type ObserverOverview,
  type ObserverSettings,
  type TopicList,
} from '../../../host/contract/observer/index.js';
import { iconButton } from '../../foundation/icons.js';
import { KitElement } from '../../foundation/kit-element.js';
import { ObserverSettingsChangeEvent, TopicRemoveEvent } from '../events.js';
import { PauseController, pauseStyles } from '../pause-controller.js';
import { isLost, isUnread } from '../pause.js';
import { QueryController } from '../query-controller.js';
import { observerStrings, type ObserverStrings } from '../strings.js';
import { renderAccount, renderError, sharedStyles, type View } from '../views.js';
import { projectName } from '../../reviews/lists.js';
import { settingsStyles } from './styles.js';
import { rowsOf, withoutTopics, type TopicRow } from './topic-rows.js';

type Field = keyof ObserverSettings;
type NumberField = keyof typeof OBSERVER_RANGES;

const keyOf = (model: ObserverModel | null): string => (model ? JSON.stringify([model.provider, model.model]) : '');
const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;

/**
 * The observer's settings, each saved as it changes, its topic lists and today's usage.
 *
 * @tag ysk-settings
 * @fires {ObserverSettingsChangeEvent} observer-settings-change - A setting was changed and saved.
 * @fires {ObserverResumeEvent} observer-resume - The person ended a pause that damage had caused.
 * @fires {TopicRemoveEvent} topic-remove - A topic was removed, or a list cleared.
 */
export class YskSettings extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, sharedStyles, pauseStyles, settingsStyles];

  /** What to show without a host. The element keeps it up to date with the person's changes. */
  @property({ attribute: false }) overview: ObserverOverview = {
    settings: DEFAULT_OBSERVER_SETTINGS,
    topics: { seen: [], known: [], irrelevant: [], unclear: [] },
    today: { calls: 0, input: 0, cached: 0, output: 0 },
    dailyCalls: DEFAULT_OBSERVER_SETTINGS.dailyCalls,
  };

  /** The models to offer without a host. */
  @property({ attribute: false }) models: ModelOption[] = [];

  /** By field or list, why its last change was not saved. Empty if the value was out of range. */
  @state() private errors: Partial<Record<Field | TopicList, string | undefined>> = {};
  /** Choices on their way to the host, so that a menu does not jump back meanwhile. */
  @state() private pending: Partial<ObserverSettings> = {};
  @state() private confirming: TopicList | undefined;

  readonly #live = new QueryController(this, 'observer/overview', () => ({}));
  readonly #models = new QueryController(this, 'observer/models', () => ({}), 'settings');
  readonly #pauseNotice = new PauseController(this, this.#live, () => this.renderRoot.querySelector('select'));

  get #overview(): ObserverOverview | undefined {
    return this.#live.client ? this.#live.reading.value : this.overview;
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(observerStrings);
    const { client, reading } = this.#live;
    const overview = this.#overview;
    const retry = html`<button class="small" @click=${() => this.#live.refresh()}>${strings.tryAgain}</button>`;
    const failure = renderError(strings.loadFailed, reading.error ?? this.#models.reading.error, retry);
    if (!overview)
      return html`<div class="block">
        ${reading.error ? failure : html`<p class="fine" role="status">${strings.loading}</p>`}
      </div>`;
    const { pause, topics, topicsError } = overview;
    const lists = TOPIC_LISTS.filter((list) => list === 'seen' || list === 'known' || topics[list].length > 0);
    return html`
      ${failure} ${pause ? html`<div class="block">${this.#pauseNotice.render(pause, strings)}</div>` : nothing}
      ${isUnread(pause, 'settings') ? nothing : this.#renderFields({ ...overview.settings, ...this.pending }, strings)}
      <div class="block">${renderAccount(overview, this.language)}</div>
      <div class="block">
        <div class="bar">
          <div>
            <p>${strings.topics}</p>
            <p class="fine">${strings.topicsHint}</p>
          </div>
          ${client ? html`<button class="small" @click=${() => this.#live.refresh()}>${strings.refresh}</button>` : nothing}
        </div>
        ${topicsError === undefined ? lists.map((list) => this.#renderList(list, rowsOf(overview, list), strings)) : renderError(strings.loadFailed, topicsError)}
      </div>
    `;
  }

  #renderFields(settings: ObserverSettings, strings: ObserverStrings): TemplateResult {
    return html`
      ${this.#renderMenu(
        'language',
        settings.language,
        [
          ['auto', strings.followInterface],
          ['en', 'English'],
          ['zh', '中文'],
        ],
        (language) => language,
      )}
      ${this.#renderModel(settings.model, strings)}
      ${(Object.keys(OBSERVER_RANGES) as NumberField[]).map((field) => this.#renderNumber(field, settings[field]))}
    `;
  }

  #renderRow(field: Field, control: TemplateResult, more: View = nothing): TemplateResult {
    const strings = this.translateWith(observerStrings);
    const [label, hint] = strings.fields[field];
    const lost = isLost(this.#overview?.pause, field)
      ? html` <span class="lost">${strings.lostSetting}</span>`
      : nothing;
    return html`
      <div class="row">
        <div>
          <label for=${field}>${label}</label>
          <p id="${field}-hint" class="fine">${hint}${lost}</p>
        </div>
        ${control} ${more} ${renderError(strings.failed, this.errors[field] || undefined)}
      </div>
    `;
  }

  #renderMenu(field: Field, chosen: string, options: string[][], parse: (value: string) => unknown, more?: View): View {
    const menu = html`
      <select
        id=${field}
        aria-describedby="${field}-hint"
        @change=${(event: Event) => this.#save(field, parse(valueOf(event)))}
      >
        ${options.map(([value, label]) => html`<option value=${value ?? ''} .selected=${live(value === chosen)}>${label}</option>`)}
      </select>
    `;
    return this.#renderRow(field, menu, more);
  }

  #renderModel(chosen: ObserverModel | null, strings: ObserverStrings): View {
    const models = this.#models.client ? (this.#models.reading.value?.models ?? []) : this.models;
    const listed = models.find((model) => keyOf(model) === keyOf(chosen));
    const hasOneProvider = new Set(models.map(({ provider }) => provider)).size === 1;
    const options = [
      ['', strings.followSession],
      ...models.map((model) => [keyOf(model), hasOneProvider ? model.name : `${model.name} · ${model.providerName}`]),
      ...(chosen && !listed ? [[keyOf(chosen), chosen.model]] : []),
    ];
    const parse = (key: string): ObserverModel | null => {
      const [provider, model] = JSON.parse(key || '[]') as string[];
      return provider && model ? { provider, model } : null;
    };
    const warning = chosen
      ? html`<p class="notice" role="status">${strings.sentTo(listed?.providerName ?? chosen.provider)}</p>`
      : nothing;
    return this.#renderMenu('model', keyOf(chosen), options, parse, warning);
  }

  #renderNumber(field: NumberField, value: number): View {
    const [least, greatest] = OBSERVER_RANGES[field];
    const isInvalid = this.errors[field] === '';
    const onChange = (event: Event): void => {
      // A Chinese keyboard may give full-width digits.
      const typed = valueOf(event).normalize('NFKC').trim();
      const number = /^\d+$/.test(typed) ? Number(typed) : NaN;
      if (number >= least && number <= greatest) void this.#save(field, number);
      else this.errors = { ...this.errors, [field]: '' };
    };
    return this.#renderRow(
      field,
      html`<input
        id=${field}
        inputmode="numeric"
        autocomplete="off"
        aria-invalid=${isInvalid}
        aria-describedby="${field}-${isInvalid ? 'range' : 'hint'}"
        .value=${String(value)}
        @change=${onChange}
      />`,
      isInvalid
        ? html`<p id="${field}-range" class="notice error" role="alert">
            ${this.translateWith(observerStrings).range(least, greatest)}
          </p>`
        : nothing,
    );
  }

  #renderList(list: TopicList, topics: TopicRow[], strings: ObserverStrings): TemplateResult {
    const name = strings.lists[list];
    const isConfirming = this.confirming === list;
    const projects = [...new Set(topics.flatMap(({ project }) => project ?? []))];
    const names = new Map(projects.map((path) => [path, path ? projectName(path, projects) : strings.unknownProject]));
    const renderProject = (path: string): TemplateResult =>
      html`<span class="project" title=${path || nothing}>${names.get(path)}</span>`;
    const renderTopic = ({ line, project }: TopicRow): TemplateResult => html`
      <li>
        <span><span>${line}</span> ${project === undefined ? nothing : renderProject(project)}</span>
        ${iconButton('close', `${strings.remove}: ${line}`, () => void this.#remove(list, line, project))}
      </li>
    `;
    // One button both asks and cancels, so that focus stays put and a double click clears nothing.
    return html`
      <details>
        <summary id=${list}>${name} <span class="muted">${topics.length}</span></summary>
        ${
          topics.length === 0
            ? html`<p class="fine">${strings.noTopics}</p>`
            : html` <ul>
                  ${topics.toReversed().map(renderTopic)}
                </ul>
                <div class="bar">
                  <button class="small" @click=${() => (this.confirming = isConfirming ? undefined : list)}>
                    ${isConfirming ? strings.cancel : strings.clear}
                  </button>
                  ${
                    isConfirming
                      ? html`<button class="small primary" @click=${() => this.#remove(list)}>
                            ${strings.removeAll}
                          </button>
                          <p class="fine" role="alert">${strings.confirm(name)}</p>`
                      : nothing
                  }
                </div>`
        }
        ${renderError(strings.failed, this.errors[list])}
      </details>
    `;
  }

  async #save(field: Field, value: unknown): Promise<void> {
    const changes = { [field]: value } as Partial<ObserverSettings>;
    const pending = (this.pending = { ...this.pending, ...changes });
    await this.#commit(field, this.#live.client?.post('observer/settings', changes), () => {
      const settings = { ...this.overview.settings, ...changes };
      this.overview = { ...this.overview, settings, dailyCalls: settings.dailyCalls };
      return new ObserverSettingsChangeEvent(changes);
    });
    if (this.pending === pending) this.pending = {};
  }

  async #remove(list: TopicList, topic?: string, project?: string): Promise<void> {
    const { client } = this.#live;
    this.confirming = undefined;
    // The button is about to go, or to stand for another topic.
    this.shadowRoot?.getElementById(list)?.focus();
    const saving =
      topic === undefined
        ? client?.post('observer/topics/clear', { list })
        : client?.post('observer/topics/remove', { list, topic, project });
    await this.#commit(list, saving, () => {
      const event = new TopicRemoveEvent(list, topic, project);
      this.overview = withoutTopics(this.overview, event.detail);
      return event;
    });
  }

  /** `onSaved` makes the change in `overview`, and returns the event that tells of it. */
  async #commit(name: Field | TopicList, saving: Promise<unknown> | undefined, onSaved: () => Event): Promise<void> {
    this.errors = { ...this.errors, [name]: undefined };
    try {
      await saving;
      await this.#live.refresh();
      this.dispatchEvent(onSaved());
    } catch (error) {
      this.errors = { ...this.errors, [name]: messageOf(error) };
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-settings': YskSettings;
  }
}
