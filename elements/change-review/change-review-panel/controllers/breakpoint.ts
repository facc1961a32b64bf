import type { ReactiveController, ReactiveElement } from 'lit';

/** Whether an element is at least so wide. It renders again when that changes, after `onCross`. */
export class Breakpoint implements ReactiveController {
  isReached = false;
  #resizing: ResizeObserver | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly width: number,
    private readonly onCross?: () => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#resizing = new ResizeObserver(([entry]) => this.#follow(entry?.contentRect.width ?? 0));
    this.#resizing.observe(this.host);
  }

  hostDisconnected(): void {
    this.#resizing?.disconnect();
  }

  #follow(width: number): void {
    const isReached = width >= this.width;
    if (width === 0 || isReached === this.isReached) return;
    this.isReached = isReached;
    this.onCross?.();
    this.host.requestUpdate();
  }
}
