import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Longer than a double click. */
const BUTTON_PAUSE_MS = 600;
const SHORTCUT_PAUSE_MS = 5000;

/** Shared by the whole page, because a runtime may mount a new element for each round. */
const page = { hasDecided: false, wasShortcutLast: false };

/** Keeps a press that was meant for one version from answering the next. */
export class PressGuard implements ReactiveController {
  #version: object | undefined;
  #quietSince = 0;
  #pausedUntil = 0;
  #wasPausedAtRender = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  /** True for a moment after a version takes the place of one that was answered. */
  get isPaused(): boolean {
    return performance.now() < this.#pausedUntil;
  }

  /** Runs before each render, with the version on screen. */
  follow(version: object | undefined): void {
    if (version !== this.#version) {
      this.#version = version;
      this.#quietSince = performance.now();
      if (version && page.hasDecided) this.#pausedUntil = this.#quietSince + BUTTON_PAUSE_MS;
    }
    this.#wasPausedAtRender = this.isPaused;
  }

  hostUpdated(): void {
    clearTimeout(this.#timer);
    if (!this.#wasPausedAtRender) return;
    this.#timer = setTimeout(() => this.host.requestUpdate(), this.#pausedUntil - performance.now());
  }

  /** Wraps what a button does to the feedback as a whole. */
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
}
