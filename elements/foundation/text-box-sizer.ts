import type { ReactiveController, ReactiveElement } from 'lit';

function fit(box: HTMLTextAreaElement): void {
  const { style } = box;
  if (!box.offsetWidth || getComputedStyle(box).getPropertyValue('field-sizing') === 'content') return;
  // The margin holds the room while the box is measured, or the list around it would scroll back.
  style.marginBottom = `${box.offsetHeight}px`;
  style.height = '0';
  style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  style.marginBottom = '';
}

/** Makes an element's text boxes grow with their text where `field-sizing` is missing, as in Firefox and older Safari. */
export class TextBoxSizer implements ReactiveController {
  #frame = 0;
  /** Text wraps anew when its box is first shown, or changes width. */
  readonly #resizing = new ResizeObserver(() => this.#fitSoon());

  constructor(private readonly host: ReactiveElement) {
    host.addEventListener('input', () => this.#fitSoon());
  }

  get #boxes(): NodeListOf<HTMLTextAreaElement> {
    return this.host.renderRoot.querySelectorAll('textarea');
  }

  hostUpdated(): void {
    this.#resizing.disconnect();
    for (const box of this.#boxes) this.#resizing.observe(box);
  }

  #fitSoon(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#boxes.forEach(fit));
  }
}
