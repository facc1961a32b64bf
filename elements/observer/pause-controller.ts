import { css, html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { messageOf } from '../../host/contract/errors.js';
import {
  DEFAULT_OBSERVER_SETTINGS,
  type DamageKind,
  type ObserverPause,
  type SpendingSetting,
} from '../../host/contract/observer/index.js';
import type { HostClient } from '../foundation/host-client.js';
import { ObserverResumeEvent } from './events.js';
import { pauseText } from './pause.js';
import type { ObserverStrings } from './strings.js';
import { renderError, type View } from './views.js';

export const pauseStyles = css`
  .pause {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .pause:has(button) {
    padding-block: 10px;
  }
  .pause:has(button) > :first-child {
    font-weight: 500;
  }
  .pause button {
    justify-self: start;
    background: var(--_surface);
  }
  .pause dl {
    display: grid;
    grid-template-columns: fit-content(60%) 1fr;
    gap: 2px 16px;
    margin: 0;
  }
  .pause dd {
    margin: 0;
    font-weight: 500;
  }
  .pause summary {
    width: fit-content;
    padding: 0 24px 0 0;
  }
  .pause summary::after {
    margin: 0;
  }
`;

/** Where the pause was read from. */
interface Source {
  client: HostClient | undefined;
  refresh(): Promise<void>;
}

function renderDefaults(lost: SpendingSetting[], strings: ObserverStrings): TemplateResult {
  const valueOf = (name: SpendingSetting): string | number =>
    name === 'model' ? strings.followSession : DEFAULT_OBSERVER_SETTINGS[name] || strings.noLimit;
  return html`<dl>
    ${lost.map(
      (name) =>
        html`<dt>${strings.fields[name][0]}</dt>
          <dd>${valueOf(name)}</dd>`,
    )}
  </dl>`;
}

/** Says why the observer is paused, and lets the person end a pause that damage has caused. */
export class PauseController {
  #error: string | undefined;

  /** `nextFocus` gives what takes the focus from a button that has gone. */
  constructor(
    private readonly host: ReactiveElement,
    private readonly source: Source,
    private readonly nextFocus: () => HTMLElement | null,
  ) {}

  render(pause: ObserverPause | undefined, strings: ObserverStrings): View {
    if (!pause) return nothing;
    return html`
      <div class="notice pause">
        <p>${pauseText(pause, strings)}</p>
        ${this.#renderRemedy(pause, strings)}
      </div>
      ${renderError(strings.failed, this.#error)}
    `;
  }

  #renderRemedy(pause: ObserverPause, strings: ObserverStrings): View {
    const button = (label: string, kind?: DamageKind): TemplateResult =>
      html`<button class="small" @click=${(event: MouseEvent) => this.#onPress(event, kind)}>${label}</button>`;
    switch (pause.kind) {
      case 'settings-damaged':
        return html`<p>${strings.lostSettings}</p>
          ${renderDefaults(pause.lost, strings)}${button(strings.resumeWithDefaults, pause.kind)}`;
      case 'usage-damaged':
        return html`<p>${strings.lostCount}</p>
          ${button(strings.resume, pause.kind)}`;
      case 'newer-format':
      case 'unreadable':
        return html`<details>
            <summary>${strings.details}</summary>
            <p>${pause.detail}</p>
          </details>
          ${button(strings.tryAgain)}`;
      default:
        return nothing;
    }
  }

  /** With no `kind`, it only reads again. */
  async #onPress({ detail, currentTarget }: MouseEvent, kind: DamageKind | undefined): Promise<void> {
    // The second half of a double click would answer the next pause unread.
    if (detail > 1) return;
    this.#error = undefined;
    try {
      if (kind) await this.source.client?.post('observer/resume', { kind });
      await this.source.refresh();
      if (kind) this.host.dispatchEvent(new ObserverResumeEvent(kind));
    } catch (error) {
      this.#error = messageOf(error);
    }
    this.host.requestUpdate();
    await this.host.updateComplete;
    if (!(currentTarget as HTMLElement).isConnected) this.nextFocus()?.focus();
  }
}
