import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query, queryAll, state } from 'lit/decorators.js';
import type { ModelOption } from '../../../host/contract/branches/index.js';
import { TOPIC_LISTS, type ObserverOverview, type TopicList } from '../../../host/contract/observer/index.js';
import { COMMON_WORDS } from '../../../host/contract/wording/common-codes.js';
import { inRow } from '../../foundation/focus.js';
import { KitElement } from '../../foundation/kit-element.js';
import { OwnValue } from '../../foundation/own-value.js';
import { QueryController } from '../../foundation/query-controller.js';
import { renderAccount } from '../account-view.js';
import { PauseController } from '../pause-controller.js';
import { pauseStyles, renderPause } from '../pause-view.js';
import { isUnread } from '../pause.js';
import { renderError, sharedStyles } from '../views.js';
import { renderFields } from './fields-view.js';
import { OverviewController } from './overview-controller.js';
import { optionStrings, type OptionStrings } from './strings.js';
import { settingsStyles } from './styles.js';
import { rowsOf, type TopicRow } from './topic-rows.js';
import { renderTopicList } from './topics-view.js';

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

  /** What to show, in place of the host's. The element keeps it up to date with the person's changes. */
  @property({ attribute: false })
  get overview(): ObserverOverview {
    return this.#overview.query.value ?? this.#overview.own.value;
  }
  set overview(value: ObserverOverview | undefined) {
    this.#overview.own.set(value);
  }

  /**
   * The models to offer, in place of the host's.
   * @default []
   */
  @property({ attribute: false })
  get models(): ModelOption[] {
    return this.#models.value?.models ?? this.#ownModels.value;
  }
  set models(value: ModelOption[] | undefined) {
    this.#ownModels.set(value);
  }

  /** The list that the person is being asked about clearing. */
  @state() private confirming: TopicList | undefined;

  @query('select') private readonly firstMenu!: HTMLElement | null;
  @queryAll('[data-id] > summary') private readonly listTitles!: NodeListOf<HTMLElement>;

  readonly #overview = new OverviewController(this);
  readonly #ownModels = new OwnValue<ModelOption[]>(this, []);
  readonly #models = new QueryController(this, 'observer/models', {
    input: () => ({}),
    given: () => this.#ownModels.given && { models: this.#ownModels.given },
    topic: 'settings',
  });
  readonly #pause = new PauseController(this, this.#overview.query, () => this.firstMenu);

  protected override render(): TemplateResult {
    const strings = this.translateWith(optionStrings);
    const controller = this.#overview;
    const overview = controller.value;
    const failed = controller.query.failure ? controller.query : this.#models;
    const retry = html`<button class="small" @click=${() => failed.refresh()}>${strings.tryAgain}</button>`;
    const failure = renderError(strings.loadFailed, failed.failure, retry);
    if (!overview) {
      const loading = html`<p class="fine" role="status">${strings.loading}</p>`;
      return html`<div class="block">${controller.query.isLoading ? loading : failure}</div>`;
    }
    const { pause } = overview;
    return html`
      ${failure} ${pause ? html`<div class="block">${renderPause(pause, this.#pause, strings)}</div>` : nothing}
      ${isUnread(pause, 'settings') ? nothing : renderFields({ overview, models: this.models, controller, strings })}
      <div class="block">${renderAccount(overview, this.language)}</div>
      ${this.#renderTopics(overview, strings)}
    `;
  }

  #renderTopics(overview: ObserverOverview, strings: OptionStrings): TemplateResult {
    const { topics, topicsError, topicsErrorWords } = overview;
    const hostOverview = this.#overview.query;
    const lists = TOPIC_LISTS.filter((list) => list === 'seen' || list === 'known' || topics[list].length > 0);
    const renderList = (list: TopicList): TemplateResult =>
      renderTopicList(list, {
        topics: rowsOf(overview, list),
        strings,
        failure: this.#overview.failureOf(list),
        isConfirming: this.confirming === list,
        toggleConfirming: () => {
          this.confirming = this.confirming === list ? undefined : list;
        },
        remove: (topic) => void this.#remove(list, topic),
      });
    const refresh = html`<button class="small" @click=${() => hostOverview.refresh()}>${strings.refresh}</button>`;
    return html`
      <div class="block">
        <div class="bar">
          <div>
            <p>${strings.topics}</p>
            <p class="fine">${strings.topicsHint}</p>
          </div>
          ${hostOverview.client ? refresh : nothing}
        </div>
        ${topicsError === undefined ? lists.map(renderList) : renderError(strings.loadFailed, { message: topicsError, words: topicsErrorWords ?? COMMON_WORDS.STORAGE_FAILED })}
      </div>
    `;
  }

  #remove(list: TopicList, topic: TopicRow | undefined): Promise<void> {
    this.confirming = undefined;
    // The button is about to go, or to stand for another topic.
    inRow(this.listTitles, list)?.focus();
    return this.#overview.remove(list, topic?.line, topic?.project);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ysk-settings': YskSettings;
  }
}
