import { html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import type { DirectiveResult } from 'lit/directive.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { popoverBeside } from './placement.js';

/** Shows a message beside a small control, in the top layer so that nothing clips it. Needs `popoverStyles`. */
export class AlertController implements ReactiveController {
  readonly #anchor: () => Element | null | undefined;
  readonly #onDismiss: () => void;
  readonly #popover = createRef<HTMLElement>();

  constructor(host: ReactiveElement, options: { anchor: () => Element | null | undefined; onDismiss: () => void }) {
    this.#anchor = () => options.anchor() ?? host;
    this.#onDismiss = options.onDismiss;
    host.addController(this);
  }

  render(text: string | DirectiveResult | undefined): TemplateResult | typeof nothing {
    if (text === undefined) return nothing;
    return html`
      <div
        class="alert"
        popover
        role="alert"
        ${ref(this.#popover)}
        ${popoverBeside(this.#anchor)}
        @toggle=${this.#onToggle}
      >
        ${text}
      </div>
    `;
  }

  hostUpdated(): void {
    const popover = this.#popover.value;
    if (popover?.isConnected && !popover.matches(':popover-open')) popover.showPopover();
  }

  readonly #onToggle = ({ newState }: ToggleEvent): void => {
    if (newState === 'closed') this.#onDismiss();
  };
}
