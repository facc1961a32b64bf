import type { ReactiveControllerHost } from 'lit';

/** Longer than a double click. */
const BUTTON_PAUSE_MS = 600;
const SHORTCUT_PAUSE_MS = 5000;

/** Shared by all panels, because a runtime may mount a new one for each round. */
const page = { hasDecided: false, wasShortcutLast: false };

/** Keeps a press that was meant for one plan from answering the next. */
export class PressGuard {
  #plan: object | undefined;
  #quietSince = 0;
  #pausedUntil = 0;

  constructor(private readonly host: ReactiveControllerHost) {}

  /** True for a moment after a plan takes the place of one that was answered. */
  get isPaused(): boolean {
    return performance.now() < this.#pausedUntil;
  }

  /** Runs before each render, with the plan on screen. */
  follow(plan: object | undefined): void {
    if (plan === this.#plan) return;
    this.#plan = plan;
    this.#quietSince = performance.now();
    if (!plan || !page.hasDecided) return;
    this.#pausedUntil = performance.now() + BUTTON_PAUSE_MS;
    this.#renderAfterPause();
  }

  /** Wraps what a button does to the review as a whole. */
  onClick(act: () => unknown): (event: MouseEvent) => void {
    return (event) => {
      if (event.detail > 1 || (event.isTrusted && this.isPaused)) return;
      page.hasDecided ||= event.isTrusted;
      act();
    };
  }

  /** Notes that the shortcut saved or sent something. Returns whether the person had only just used it. */
  useShortcut(): boolean {
    const isRepeat = page.wasShortcutLast && performance.now() - this.#quietSince < SHORTCUT_PAUSE_MS;
    page.hasDecided = true;
    page.wasShortcutLast = true;
    this.#quietSince = performance.now();
    return isRepeat || this.isPaused;
  }

  /** Any other key, click or scroll shows that the person has turned to what is on screen. */
  noteOtherInput(): void {
    page.wasShortcutLast = false;
  }

  #renderAfterPause(): void {
    if (this.isPaused) setTimeout(() => this.#renderAfterPause(), this.#pausedUntil - performance.now());
    else this.host.requestUpdate();
  }
}
