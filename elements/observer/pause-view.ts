import { css, html, nothing, type TemplateResult } from 'lit';
import {
  DEFAULT_OBSERVER_SETTINGS,
  type DamageKind,
  type ObserverPause,
  type SpendingSetting,
} from '../../host/contract/observer/index.js';
import type { PauseController } from './pause-controller.js';
import { pauseText } from './pause.js';
import type { AccountStrings } from './account-strings.js';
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

function renderDefaults(lost: SpendingSetting[], strings: AccountStrings): TemplateResult {
  const valueOf = (name: SpendingSetting): string | number => {
    if (name === 'model') return strings.followSession;
    if (name === 'checkAtTurnEnd') return strings.on;
    return DEFAULT_OBSERVER_SETTINGS[name] || strings.noLimit;
  };
  return html`<dl>
    ${lost.map(
      (name) =>
        html`<dt>${strings.fields[name][0]}</dt>
          <dd>${valueOf(name)}</dd>`,
    )}
  </dl>`;
}

function renderRemedy(pause: ObserverPause, controller: PauseController, strings: AccountStrings): View {
  const button = (label: string, kind?: DamageKind): TemplateResult =>
    html`<button class="small" @click=${(event: MouseEvent) => controller.press(event, kind)}>${label}</button>`;
  switch (pause.kind) {
    case 'settings-damaged':
      return html`
        <p>${strings.lostSettings}</p>
        ${renderDefaults(pause.lost, strings)} ${button(strings.resumeWithDefaults, pause.kind)}
      `;
    case 'usage-damaged':
      return html`
        <p>${strings.lostCount}</p>
        ${button(strings.resume, pause.kind)}
      `;
    case 'newer-format':
    case 'unreadable':
      return html`
        <details>
          <summary>${strings.details}</summary>
          <p>${pause.detail}</p>
        </details>
        ${button(strings.tryAgain)}
      `;
    default:
      return nothing;
  }
}

/** Says why the observer is paused, and what the person can do about it. */
export function renderPause(
  pause: ObserverPause,
  controller: PauseController,
  strings: AccountStrings,
): TemplateResult {
  return html`
    <div class="notice pause">
      <p>${pauseText(pause, strings)}</p>
      ${renderRemedy(pause, controller, strings)}
    </div>
    ${renderError(strings.failed, controller.failure)}
  `;
}
