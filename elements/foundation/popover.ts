import { css, html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { messageOf } from '../../host/contract/errors.js';
import { popoverBeside } from './placement.js';

export const popoverStyles = css`
  [popover] {
    inset: auto;
    margin: 0;
    border: 1px solid var(--_border);
    border-radius: 14px;
    background: var(--_surface);
    box-shadow: var(--_shadow);
    color: var(--_text);
    overflow: auto;
    white-space: normal;
  }
  /* Out of sight with its anchor. Unlike visibility, this keeps focus and is still read out. */
  [popover][data-anchor-hidden]:not(:has(:focus-visible)) {
    clip-path: inset(50%);
  }
  .alert {
    width: 320px;
    padding: 8px 12px;
    color: var(--_danger-text);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
`;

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
      : html`<div class="alert" popover role="alert" ${popoverBeside(() => this.#control())} @toggle=${onToggle}>
          ${this.#text}
        </div>`;
  }

  hostUpdated(): void {
    const alert = this.#host.renderRoot.querySelector<HTMLElement>('.alert');
    if (!alert?.isConnected || alert.matches(':popover-open')) return;
    alert.showPopover();
  }

  #control(): Element {
    const buttons = [...this.#host.renderRoot.querySelectorAll('button')];
    return buttons.find((button) => button.checkVisibility()) ?? this.#host;
  }
}
