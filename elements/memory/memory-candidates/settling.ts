import type { ReactiveControllerHost } from 'lit';

/** Longer than a double click or a double tap, and than it takes to notice a change and hold back a click. */
const SETTLING_MS = 600;

/** Tells when something has only just taken another's place, so that a press was meant for what was there before. */
export class Settling {
  readonly #host: ReactiveControllerHost;
  #shown = '';
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  get isSettled(): boolean {
    return this.#timer === undefined;
  }

  /** Call before each render with a name for what will show, or '' for nothing. */
  show(name: string): void {
    const isReplacement = this.#shown !== '' && name !== '' && name !== this.#shown;
    this.#shown = name;
    if (!isReplacement) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#host.requestUpdate();
    }, SETTLING_MS);
  }
}
