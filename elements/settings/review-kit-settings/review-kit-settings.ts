import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, query } from 'lit/decorators.js';
import type { ImportSummary } from '../../../host/contract/originals/index.js';
import {
  isLacking,
  withDiagnosis,
  type Diagnosis,
  type Seam,
  type Settings,
  type Status,
} from '../../../host/contract/status.js';
import { CopyController } from '../../foundation/clipboard.js';
import { hostContext } from '../../foundation/contexts.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { KitElement } from '../../foundation/kit-element.js';
import type { Language } from '../../foundation/language.js';
import { Provided } from '../../foundation/provided.js';
import { QueryController } from '../../foundation/query-controller.js';
import { worded } from '../../foundation/worded.js';
import { GoneSessionsController } from './gone-sessions-controller.js';
import { goneSessionsView } from './gone-sessions-view.js';
import { importsView } from './imports-view.js';
import { problemsView } from './problems-view.js';
import { DEFAULT_STATUS, StatusController } from './status-controller.js';
import { statusReport } from './status-report.js';
import { settingsStrings, type SettingsStrings } from './strings.js';
import { settingsStyles } from './styles.js';
import { switchesView } from './switches-view.js';

function renderSeam(
  { name, found, detail, words }: Seam,
  strings: SettingsStrings,
  language: Language,
): TemplateResult {
  const presence = found ? 'found' : 'missing';
  return html`
    <li>
      <span class=${presence}>${strings[presence]}</span>
      <span
        ><code>${name}</code>
        <span class="muted" lang=${words ? nothing : 'en'}>${words?.[language] ?? detail}</span></span
      >
    </li>
  `;
}

/**
 * A switch for each feature, and a report of what the kit found in its runtime.
 *
 * @tag review-kit-settings
 * @slot planReview - More options, under the switch for plan review while it is on.
 * @slot changeReview - More options, under the switch for change review while it is on.
 * @slot checkpoints - More options, under the switch for checkpoints while it is on.
 * @slot branches - More options, under the switch for edit and retry while it is on.
 * @slot clarify - More options, under the switch for clarification while it is on.
 * @slot requirements - More options, under the switch for requirements while it is on.
 * @slot reviews - More options, under the switch for session reviews while it is on.
 * @slot memory - More options, under the switch for memory while it is on.
 * @slot observer - More options, under the switch for the observer while it is on.
 * @fires {SettingsChangeEvent} settings-change - A setting was changed and saved.
 */
export class ReviewKitSettings extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, settingsStyles];

  /** What to show, in place of the host's. Until it is set, it gives what is shown. */
  @property({ attribute: false })
  get status(): Status | undefined {
    return this.#status.value;
  }
  set status(value: Status | undefined) {
    this.#status.own.set(value);
  }

  /** What the page's own side of the kit found, shown along with the host's. */
  @property({ attribute: false }) diagnosis: Diagnosis | undefined;

  /** What was imported from other plugins, in place of the host's. */
  @property({ attribute: false }) imports: ImportSummary[] | undefined;

  @query('h2') private readonly heading!: HTMLElement | null;
  @query('#all-gone') private readonly goneSessionsHeading!: HTMLElement | null;
  @query('.keep') private readonly keepRecordsButton!: HTMLElement | null;

  readonly #host = new Provided(this, hostContext);
  readonly #status = new StatusController(this);
  readonly #imports = new QueryController(this, 'imports', {
    input: () => ({}),
    given: () => this.imports && { imports: this.imports },
  });
  readonly #goneSessions = new GoneSessionsController(this, {
    cancelButton: () => this.keepRecordsButton,
    heading: () => this.goneSessionsHeading,
  });
  readonly #copier = new CopyController(this);

  protected override render(): TemplateResult {
    const strings = this.translateWith(settingsStrings);
    const { value: known, readFailure } = this.#status;
    // Even with no reply from the host, what the page found is worth reporting.
    const unknown = { ...DEFAULT_STATUS, problems: readFailure ? [readFailure.message] : [] };
    const status = withDiagnosis(known ?? unknown, this.diagnosis);
    const imports = this.#imports.value?.imports ?? [];
    const importsFailure = known && this.#imports.failure;
    const loading = readFailure ? nothing : html`<p class="muted" role="status">${strings.loading}</p>`;
    return html`
      <h2 tabindex="-1">${strings.title}</h2>
      ${this.#renderFailure(strings)} ${known ? this.#renderSettings(status, strings) : loading}
      ${known ? this.#renderCheckpoints(status, strings) : nothing} ${importsView(imports, strings, this.language)}
      ${importsFailure ? html`<p class="notice">${worded(importsFailure, strings.importsFailed)}</p>` : nothing}
      ${known ? goneSessionsView({ controller: this.#goneSessions, strings: strings.gone, language: this.language }) : nothing}
      <div class="row heading">
        <h3>${strings.status}</h3>
        <button class="small" @click=${() => this.#copier.copy(statusReport(status, imports))}>
          ${strings[this.#copier.state]}
        </button>
      </div>
      <ul>
        ${status.seams.map((seam) => renderSeam(seam, strings, this.language))}
      </ul>
    `;
  }

  #renderFailure(strings: SettingsStrings): TemplateResult | typeof nothing {
    const { readFailure, saveFailure } = this.#status;
    if (saveFailure) return html`<p class="notice error" role="alert">${worded(saveFailure, strings.saveFailed)}</p>`;
    if (!readFailure) return nothing;
    return html`
      <p class="notice error" role="alert">
        ${worded(readFailure, strings.loadFailed)}
        <button class="small" @click=${() => this.#status.refresh()}>${strings.tryAgain}</button>
      </p>
    `;
  }

  #renderSettings(status: Status, strings: SettingsStrings): TemplateResult {
    const change = (changes: Partial<Settings>): Promise<void> => this.#status.change(changes);
    return html`
      ${problemsView(status, strings, (file) => this.#dismiss(file))}
      ${switchesView({ status, language: this.language, change })}
    `;
  }

  /** Also while they are switched off, since what was saved still takes room. */
  #renderCheckpoints({ off }: Status, strings: SettingsStrings): TemplateResult | typeof nothing {
    if (!this.#host.value || isLacking(off.checkpoints)) return nothing;
    return html`
      <div class="row heading"><h3>${strings.disk}</h3></div>
      <checkpoint-usage></checkpoint-usage>
    `;
  }

  async #dismiss(file: string): Promise<void> {
    const isDismissed = await this.#status.dismiss(file);
    if (isDismissed) await focusAfterUpdate(this, () => this.heading);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'review-kit-settings': ReviewKitSettings;
  }
}
