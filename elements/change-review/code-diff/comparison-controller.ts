import type { ReactiveController, ReactiveElement } from 'lit';
import { runInSlices, runNow } from '../../markdown/work.js';
import { compareTexts, type BySide, type ComparisonOptions, type TextComparison } from '../compare/text-comparison.js';

/** Texts up to this long together are compared before the first paint. */
const MAX_AT_ONCE = 60_000;

export function isSameTexts(a: BySide<string> | undefined, b: BySide<string> | undefined): boolean {
  return a?.before === b?.before && a?.after === b?.after;
}

/** Compares the element's texts: short ones at once, and long ones in slices. */
export class ComparisonController implements ReactiveController {
  /** While only the options have changed, still the last result, so that the page keeps its place. */
  value: TextComparison | undefined;
  settled: Promise<void> = Promise.resolve();
  #texts: BySide<string> | undefined;
  #options: ComparisonOptions | undefined;
  #running: AbortController | undefined;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** Call before each render. */
  follow(texts: BySide<string> | undefined, options: ComparisonOptions): void {
    const hasSameTexts = isSameTexts(texts, this.#texts);
    if (hasSameTexts && JSON.stringify(options) === JSON.stringify(this.#options)) return;
    this.#stop();
    this.#texts = texts;
    this.#options = options;
    if (!hasSameTexts) this.value = undefined;
    if (!texts) return;
    if (texts.before.length + texts.after.length <= MAX_AT_ONCE) this.value = runNow(compareTexts(texts, options));
    else this.settled = this.#compareInSlices(texts, options);
  }

  hostConnected(): void {
    if (!this.#options) this.host.requestUpdate();
  }

  hostDisconnected(): void {
    if (this.isBusy) this.#options = undefined;
    this.#stop();
  }

  async #compareInSlices(texts: BySide<string>, options: ComparisonOptions): Promise<void> {
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      const value = await runInSlices(compareTexts(texts, options), signal);
      signal.throwIfAborted();
      this.value = value;
      this.#running = undefined;
      this.host.requestUpdate();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  #stop(): void {
    this.#running?.abort();
    this.#running = undefined;
  }
}
