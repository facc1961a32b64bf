import { css, html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { messageOf } from '../../host/contract/errors.js';

const GAP = 6;
const EDGE = 8;

export const popoverStyles = css`
  [popover] {
    inset: auto;
    max-width: calc(100vw - ${2 * EDGE}px);
    margin: 0;
    border: 1px solid var(--_border);
    border-radius: 14px;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    color: var(--_text);
    overflow: auto;
    white-space: normal;
  }
  .alert {
    width: 320px;
    padding: 8px 12px;
    color: var(--_danger-text);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
`;

/** Puts an open popover beside an element, on the side with more room, and inside the window. */
export function placeBeside(popover: HTMLElement, anchor: Element): void {
  const { top, bottom, left } = anchor.getBoundingClientRect();
  const [above, below] = [top - GAP, innerHeight - bottom - GAP];
  Object.assign(popover.style, {
    left: `${Math.max(EDGE, Math.min(left, innerWidth - popover.offsetWidth - EDGE))}px`,
    top: below >= above ? `${bottom + GAP}px` : 'auto',
    bottom: below >= above ? 'auto' : `${innerHeight - above}px`,
    maxHeight: `${Math.max(above, below) - EDGE}px`,
  });
}

/** Calls `place` whenever the window's size changes, while the element is in the page. */
export function placeOnResize(host: ReactiveElement, place: () => void): void {
  host.addController({
    hostConnected: () => addEventListener('resize', place),
    hostDisconnected: () => removeEventListener('resize', place),
  });
}

/** Runs a small control's action, and shows a failure beside it. The top layer escapes whatever clips the control. */
export class ActionController implements ReactiveController {
  isBusy = false;
  readonly #host: ReactiveElement;
  #text: string | undefined;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  /** Does nothing while an earlier action is under way. */
  async run(action: () => Promise<unknown>, describeFailure: (reason: string) => string): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.show(undefined);
    const failure = await action().then(
      () => undefined,
      (error: unknown) => describeFailure(messageOf(error)),
    );
    this.isBusy = false;
    this.show(failure);
  }

  show(text: string | undefined): void {
    this.#text = text;
    this.#host.requestUpdate();
  }

  render(): TemplateResult | typeof nothing {
    const onToggle = ({ newState }: ToggleEvent): void => {
      if (newState === 'closed') this.show(undefined);
    };
    return this.#text === undefined
      ? nothing
      : html`<div class="alert" popover role="alert" @toggle=${onToggle}>${this.#text}</div>`;
  }

  hostUpdated(): void {
    const alert = this.#host.renderRoot.querySelector<HTMLElement>('.alert');
    if (!alert?.isConnected || alert.matches(':popover-open')) return;
    alert.showPopover();
    const buttons = [...this.#host.renderRoot.querySelectorAll('button')];
    placeBeside(alert, buttons.find((button) => button.checkVisibility()) ?? this.#host);
  }
}
