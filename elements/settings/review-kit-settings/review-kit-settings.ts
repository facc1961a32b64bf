import { ContextConsumer } from '@lit/context';
import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { messageOf } from '../../../host/contract/errors.js';
import type { ImportSummary } from '../../../host/contract/originals/index.js';
import {
  DEFAULT_SETTINGS,
  FEATURE_IDS,
  withDiagnosis,
  type Diagnosis,
  type FeatureId,
  type OffReason,
  type Settings,
  type Status,
} from '../../../host/contract/status.js';
import { CopyController } from '../../foundation/clipboard.js';
import { hostContext } from '../../foundation/contexts.js';
import type { HostClient } from '../../foundation/host-client.js';
import { KitElement } from '../../foundation/kit-element.js';
import { KitEvent } from '../../foundation/kit-event.js';
import { LiveController } from '../../foundation/live-controller.js';
import { GoneSessions } from './gone-sessions.js';
import { importsView } from './imports-view.js';
import { problemsView } from './problems-view.js';
import { statusReport } from './status-report.js';
import { settingsStrings } from './strings.js';

/** The settings changed, and the host, if there is one, has saved them. */
export class SettingsChangeEvent extends KitEvent<Settings> {
  constructor(detail: Settings) {
    super('settings-change', detail);
  }
}

/** The switches that depend on a feature. */
const OPTIONS: Partial<Record<FeatureId, (keyof Settings)[]>> = {
  planReview: ['nativePlanReview'],
  clarify: ['clarifyNewSessions'],
};

const DEFAULT_STATUS: Status = { settings: DEFAULT_SETTINGS, seams: [], off: {}, problems: [] };

/**
 * A switch for each feature, and a report of what the kit found in its runtime.
 *
 * @tag review-kit-settings
 * @slot planReview - More options, under the switch for plan review while it is on.
 * @slot branches - More options, under the switch for edit and retry while it is on.
 * @slot clarify - More options, under the switch for clarification while it is on.
 * @slot requirements - More options, under the switch for requirements while it is on.
 * @slot reviews - More options, under the switch for session reviews while it is on.
 * @slot memory - More options, under the switch for memory while it is on.
 * @slot observer - More options, under the switch for the observer while it is on.
 * @fires {SettingsChangeEvent} settings-change - A setting was changed and saved.
 */
export class ReviewKitSettings extends KitElement {
  static override styles: CSSResultGroup = [
    KitElement.styles,
    css`
      :host {
        display: block;
      }
      h2,
      h3,
      p {
        margin: 0;
        font-size: inherit;
      }
      h2 {
        font-size: 16px;
        font-weight: 600;
      }
      .row {
        display: flex;
        align-items: center;
        justify-content: space-between;
        gap: 16px;
        padding: 14px 0;
        border-bottom: 1px solid var(--_border);
      }
      .row p {
        font-size: 12px;
      }
      .row.option {
        padding-left: 16px;
      }
      .row.heading {
        padding: 20px 0 6px;
        border: 0;
      }
      .notice,
      .row .notice {
        margin-top: 8px;
      }
      button[role='switch'] {
        flex: none;
        justify-content: flex-start;
        width: 40px;
        min-height: 24px;
        padding: 3px;
        border: 0;
        background: color-mix(in srgb, var(--_text) 45%, transparent);
      }
      button[role='switch']::before {
        content: '';
        width: 18px;
        height: 18px;
        border-radius: 50%;
        background: var(--_surface);
        forced-color-adjust: none;
      }
      button[aria-checked='true'] {
        justify-content: flex-end;
        background: var(--_accent);
      }
      ul {
        margin: 0;
        padding: 0;
        list-style: none;
        font-size: 12px;
      }
      li {
        display: grid;
        grid-template-columns: 56px 1fr;
        padding: 4px 0;
        overflow-wrap: anywhere;
      }
      .imports li {
        grid-template-columns: 1fr auto;
        gap: 0 16px;
        padding: 6px 0;
      }
      .imports li > :first-child,
      .imports b {
        font-size: 14px;
        font-weight: normal;
      }
      .imports li > :nth-child(n + 3) {
        grid-column: 1 / -1;
      }
      .gone li {
        grid-template-columns: 1fr auto;
        align-items: center;
        gap: 0 16px;
        padding: 6px 0;
      }
      .gone li p:first-child {
        font-size: 14px;
      }
      .gone .notice {
        grid-column: 1 / -1;
      }
      .with-action {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        justify-content: flex-end;
        gap: 6px 8px;
      }
      .with-action span {
        flex: 1 1 220px;
      }
      .with-action code {
        font-size: 12px;
      }
      .heading button {
        flex: none;
      }
      [tabindex='-1'] {
        outline: none;
      }
      code {
        font-family: var(--_font-code);
      }
      .found {
        color: var(--_success-text);
      }
      .missing {
        color: var(--_danger-text);
        font-weight: 600;
      }
    `,
  ];

  /** What to show. A provided host fills it in. */
  @property({ attribute: false }) status: Status | undefined;

  /** What the page's own side of the kit found, shown along with the host's. */
  @property({ attribute: false }) diagnosis: Diagnosis | undefined;

  /** What was imported from other plugins, in place of the host's. */
  @property({ attribute: false }) imports: ImportSummary[] | undefined;

  @state() private failure: { kind: 'loadFailed' | 'saveFailed'; reason: string } | undefined;

  readonly #client = new ContextConsumer(this, { context: hostContext, subscribe: true });
  readonly #copier = new CopyController(this);
  readonly #liveImports = new LiveController(this, 'imports', () => (this.imports ? undefined : {}));
  readonly #goneSessions = new GoneSessions(this);
  #loadedFrom: HostClient | undefined;

  protected override willUpdate(): void {
    if (this.#client.value === this.#loadedFrom) return;
    this.#loadedFrom = this.#client.value;
    void this.#load();
  }

  protected override render(): TemplateResult {
    const strings = this.translateWith(settingsStrings);
    const { failure } = this;
    const known = this.status ?? (this.#client.value ? undefined : DEFAULT_STATUS);
    // Even with no reply from the host, what the page found is worth reporting.
    const status = withDiagnosis(
      known ?? { ...DEFAULT_STATUS, problems: failure ? [failure.reason] : [] },
      this.diagnosis,
    );
    const { value, error } = this.#liveImports.reading;
    const imports = this.imports ?? value?.imports ?? [];
    return html`
      <h2 tabindex="-1">${strings.title}</h2>
      ${
        failure &&
        html`<p class="notice error" role="alert">
          ${strings[failure.kind](failure.reason)}
          ${failure.kind === 'loadFailed' ? html`<button class="small" @click=${() => this.#load()}>${strings.tryAgain}</button>` : nothing}
        </p>`
      }
      ${known ? problemsView(status, strings, (file) => this.#dismiss(file)) : nothing}
      ${
        known
          ? FEATURE_IDS.map((feature) => [
              this.#renderSwitch(known, feature, status.off[feature]),
              OPTIONS[feature]?.map((option) => this.#renderSwitch(known, option, undefined, feature)),
              status.off[feature] ? nothing : html`<slot name=${feature}></slot>`,
            ])
          : failure
            ? nothing
            : html`<p class="muted" role="status">${strings.loading}</p>`
      }
      ${importsView(imports, strings)}
      ${known && error !== undefined ? html`<p class="notice">${strings.importsFailed(error)}</p>` : nothing}
      ${known ? this.#goneSessions.render(strings.gone, this.language) : nothing}
      <div class="row heading">
        <h3>${strings.status}</h3>
        <button class="small" @click=${() => this.#copier.copy(statusReport(status, imports))}>
          ${strings[this.#copier.state]}
        </button>
      </div>
      <ul>
        ${status.seams.map(({ name, found, detail }) => {
          const verdict = found ? 'found' : 'missing';
          return html`<li>
            <span class=${verdict}>${strings[verdict]}</span
            ><span lang="en"><code>${name}</code> <span class="muted">${detail}</span></span>
          </li>`;
        })}
      </ul>
    `;
  }

  #renderSwitch(
    status: Status,
    name: keyof Settings,
    off: OffReason | undefined,
    parent?: keyof Settings,
  ): TemplateResult {
    const strings = this.translateWith(settingsStrings);
    const [label, description] = strings.switches[name];
    const isOn = status.settings[name];
    return html`
      <div class="row ${parent ? 'option' : ''}">
        <div>
          <label for=${name}>${label}</label>
          <p id="${name}-description" class="muted">${description}</p>
          ${off && off.kind !== 'switched-off' ? html`<p class="notice">${strings.off(off)}</p>` : nothing}
        </div>
        <button
          id=${name}
          role="switch"
          aria-checked=${isOn}
          aria-describedby="${name}-description"
          ?disabled=${parent !== undefined && !status.settings[parent]}
          @click=${() => this.#change(status, { [name]: !isOn })}
        ></button>
      </div>
    `;
  }

  async #load(): Promise<void> {
    try {
      this.status = (await this.#client.value?.get('status', {})) ?? this.status;
      this.failure = undefined;
    } catch (error) {
      this.failure = { kind: 'loadFailed', reason: messageOf(error) };
    }
  }

  async #dismiss(file: string): Promise<void> {
    try {
      this.status = (await this.#client.value?.post('kept-files/dismiss', { file })) ?? this.status;
      this.failure = undefined;
      this.renderRoot.querySelector('h2')?.focus();
    } catch (error) {
      this.failure = { kind: 'saveFailed', reason: messageOf(error) };
    }
  }

  async #change(status: Status, changes: Partial<Settings>): Promise<void> {
    try {
      this.status = (await this.#client.value?.post('settings', changes)) ?? {
        ...status,
        settings: { ...status.settings, ...changes },
      };
      this.failure = undefined;
      this.dispatchEvent(new SettingsChangeEvent(this.status.settings));
    } catch (error) {
      this.failure = { kind: 'saveFailed', reason: messageOf(error) };
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-kit-settings': ReviewKitSettings;
  }
  interface HTMLElementEventMap {
    'settings-change': SettingsChangeEvent;
  }
}
