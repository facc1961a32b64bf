import type { ReactiveController, ReactiveElement } from 'lit';

const MIN_SPLIT_WIDTH = 640;

/** Tells whether the element has room for two columns. */
export class WidthController implements ReactiveController {
  #isWide: boolean | undefined;
  #observer: ResizeObserver | undefined;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  /** Nothing is measured until this is first asked. */
  hasRoom(): boolean {
    if (!this.#observer && this.host.isConnected) {
      // A frame later, since a new height from within the callback would be reported as a loop.
      this.#observer = new ResizeObserver(() => requestAnimationFrame(() => this.#measure()));
      this.#observer.observe(this.host);
      this.#isWide = this.#fits();
    }
    return this.#isWide ?? true;
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  /** A hidden element has no width, and stays as it was. */
  #fits(): boolean | undefined {
    const width = this.host.offsetWidth;
    return width === 0 ? this.#isWide : width >= MIN_SPLIT_WIDTH;
  }

  #measure(): void {
    const isWide = this.#fits();
    if (isWide === this.#isWide) return;
    this.#isWide = isWide;
    this.host.requestUpdate();
  }
}
