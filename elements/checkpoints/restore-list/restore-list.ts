import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type {
  RestoreChoice,
  RestoreItem,
  RestorePreview,
  RestoreTarget,
} from '../../../host/contract/checkpoints/restores.js';
import type { FileContent } from '../../../host/contract/checkpoints/states.js';
import { invisibleStyles } from '../../markdown/code/visible-text.js';
import type { Failure } from '../../foundation/failure.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { KitElement } from '../../foundation/kit-element.js';
import { noHost } from '../../foundation/no-host.js';
import { renderDetail } from '../../foundation/worded.js';
import { RestoreChoiceEvent } from '../events.js';
import { failureStyles, renderUnread } from '../failure-view.js';
import { keyOf, PreviewController } from '../preview-controller.js';
import { DiffsController } from './diffs-controller.js';
import { isChecked, renderGroup, type RowsView } from './rows-view.js';
import { GROUPS, Selection, type Group } from './selection.js';
import { listStrings, type ListStrings } from './strings.js';
import { restoreListStyles } from './styles.js';
import { wordGaps } from './wording.js';

const FIRST_ROWS = 20;
const MORE_ROWS = 200;

/** Disks differ in how they spell accents, and people in how they type capitals. */
const folded = (text: string): string => text.normalize().toLowerCase();

/**
 * The checkbox "Restore files", and under it what a restore would bring back, delete, keep and have to leave.
 * It changes no file: send its `choice` to the host.
 *
 * @tag restore-list
 * @fires {RestoreChoiceEvent} restore-choice - `choice`, `isSettled` or `isBusy` may have changed.
 * @cssprop --review-kit-restore-list-height - The height past which the rows scroll.
 */
export class RestoreList extends KitElement {
  static override styles: CSSResultGroup = [KitElement.styles, failureStyles, invisibleStyles, restoreListStyles];

  /** The files to go back to. A provided host is asked for their preview. */
  @property({ attribute: false }) target: RestoreTarget | undefined;

  /** What a restore would do, in place of the host's account. */
  @property({ attribute: false }) preview: RestorePreview | undefined;

  /** By hash, the contents of the files in `preview`. Without them, such a list offers no diffs. */
  @property({ attribute: false }) contents: Partial<Record<string, FileContent>> | undefined;

  /** Locks the ticks, as while the restore is under way. */
  @property({ type: Boolean }) disabled = false;

  @state() private filter = '';
  @state() private limits: Partial<Record<Group, number>> = {};

  readonly #preview = new PreviewController(this);
  readonly #diffs = new DiffsController(this, (hash) => this.#readContent(hash));
  #selected: { key: string; preview: RestorePreview; selection: Selection } | undefined;
  #announced: unknown[] = [];

  /** What the person has ticked. Undefined while nothing would be restored. */
  get choice(): RestoreChoice | undefined {
    const { value } = this.#preview;
    const paths = this.#selection?.paths ?? [];
    return value && paths.length > 0 ? { previewId: value.id, paths } : undefined;
  }

  /** False while a preview is being read. */
  get isSettled(): boolean {
    return this.#preview.isSettled;
  }

  /** Whether an agent is at work in the folder. The list is read again when it has stopped. */
  get isBusy(): boolean {
    return this.#preview.value?.isBusy ?? false;
  }

  /** Why there is no preview. The list says so itself. */
  get failure(): Failure | undefined {
    return this.#preview.failure;
  }

  /** Resolves once no preview is being read. */
  settled(): Promise<void> {
    return this.#preview.settled();
  }

  /** Reads the preview again. The person's ticks stay, except on a file that has changed since. */
  refresh(): Promise<void> {
    return this.#preview.refresh();
  }

  /** The ticks outlive a preview, but not its target. */
  get #selection(): Selection | undefined {
    const preview = this.#preview.value;
    if (!preview) return undefined;
    const key = keyOf(this.target);
    const earlier = this.#selected?.key === key ? this.#selected : undefined;
    if (earlier?.preview === preview) return earlier.selection;
    this.#selected = { key, preview, selection: new Selection(preview.items, earlier?.selection) };
    return this.#selected.selection;
  }

  protected override updated(): void {
    const standing = [this.#preview.value, this.failure, this.isSettled];
    if (standing.every((part, index) => part === this.#announced[index])) return;
    this.#announced = standing;
    this.#announce();
  }

  protected override render(): TemplateResult | typeof nothing {
    const strings = this.translateWith(listStrings);
    const { value, failure, isSettled } = this.#preview;
    const selection = this.#selection;
    if (failure && isSettled) return renderUnread(strings.loadFailed, failure, strings, () => this.#tryAgain());
    if (!value || !selection)
      return isSettled ? nothing : html`<p class="head muted" role="status">${strings.loading}</p>`;
    return html`
      ${this.#renderHead(selection, strings)} ${this.#renderNotices(value, selection, strings)}
      ${selection.rows.length > 0 ? this.#renderGroups(selection, strings) : nothing}
    `;
  }

  #renderHead(selection: Selection, strings: ListStrings): TemplateResult {
    const { isOn, canRestore, rows } = selection;
    const whenOff = canRestore ? strings.staysAsIs : strings.nothing;
    const filter = html`
      <input
        type="search"
        aria-label=${strings.filter}
        placeholder=${strings.filter}
        .value=${live(this.filter)}
        @input=${({ target }: Event) => (this.filter = (target as HTMLInputElement).value)}
      />
    `;
    return html`
      <div class="head">
        <label>
          <input
            type="checkbox"
            aria-describedby="summary"
            .checked=${live(isOn)}
            ?disabled=${this.disabled || !canRestore}
            @change=${(event: Event) => this.#change(() => selection.turn(isChecked(event)))}
          />
          ${strings.restoreFiles}
        </label>
        <span class="muted" id="summary" role="status">
          ${isOn ? strings.chosen(selection.chosenRowCount, rows.length) : whenOff}
        </span>
        ${rows.length > FIRST_ROWS || this.filter ? filter : nothing}
      </div>
    `;
  }

  #renderNotices(preview: RestorePreview, { rows, canRestore }: Selection, strings: ListStrings): TemplateResult {
    const gaps = wordGaps(preview.gaps, rows.length > 0, strings).map(
      ({ text, detail }) => html`<div class="notice">${text} ${renderDetail(detail, this.language)}</div>`,
    );
    return html`
      ${preview.isBusy && canRestore ? html`<p class="notice" role="status">${strings.busy}</p>` : nothing}
      ${preview.hasHeadMoved && canRestore ? html`<p class="notice">${strings.headMoved}</p>` : nothing} ${gaps}
    `;
  }

  #renderGroups(selection: Selection, strings: ListStrings): TemplateResult {
    const view: RowsView = {
      selection,
      diffs: this.contents || this.#preview.client ? this.#diffs : undefined,
      strings,
      isDisabled: this.disabled,
      tick: (items, isTicked) => this.#change(() => selection.tick(items, isTicked)),
      showMore: (group) => this.#showMore(group),
    };
    const wanted = folded(this.filter);
    const matches = ({ path }: RestoreItem): boolean => wanted === '' || folded(path).includes(wanted);
    const groups = GROUPS.map((group) => {
      const items = selection.groups[group].filter(matches);
      return items.length > 0 ? renderGroup(group, items, this.limits[group] ?? FIRST_ROWS, view) : nothing;
    });
    const isEmpty = groups.every((group) => group === nothing);
    return html`
      <div class="groups" tabindex="0">
        ${groups} ${isEmpty ? html`<p class="title" role="status">${strings.noMatch}</p>` : nothing}
      </div>
    `;
  }

  async #readContent(hash: string): Promise<FileContent> {
    const given = this.contents?.[hash];
    if (given) return given;
    const { client } = this.#preview;
    if (!client || !this.target) throw noHost(`No content was given for ${hash}.`);
    const { content } = await client.get('checkpoints/content', { sessionId: this.target.sessionId, hash });
    return content;
  }

  #showMore(group: Group): void {
    const shown = this.limits[group] ?? FIRST_ROWS;
    this.limits = { ...this.limits, [group]: shown + MORE_ROWS };
    // The button may go, and reading goes on at the first new row.
    void focusAfterUpdate(this, () => this.renderRoot.querySelector(`.${group} li:nth-child(${shown + 1}) :enabled`));
  }

  async #tryAgain(): Promise<void> {
    await this.refresh();
    this.renderRoot.querySelector<HTMLElement>(':enabled')?.focus();
  }

  #change(apply: () => void): void {
    apply();
    this.requestUpdate();
    this.#announce();
  }

  #announce(): void {
    const { choice, isSettled, isBusy } = this;
    this.dispatchEvent(new RestoreChoiceEvent({ choice, isSettled, isBusy }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'restore-list': RestoreList;
  }
}
