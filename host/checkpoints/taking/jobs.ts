import type { BackgroundWork } from '../port.js';

/** A session's running background jobs, and how old they are. */
export class Jobs {
  readonly #youngMs: number;
  /** By job, when it was first seen. */
  #startedAt = new Map<string, number>();
  #commands: string[] = [];

  constructor(youngMs: number) {
    this.#youngMs = youngMs;
  }

  get areRunning(): boolean {
    return this.#startedAt.size > 0;
  }

  /** Until when any of them counts as the agent at work. */
  get anyYoungUntil(): number {
    return Math.max(-Infinity, ...this.#startedAt.values()) + this.#youngMs;
  }

  /** Until when none of them is taken for a server. */
  get allYoungUntil(): number {
    return Math.min(Infinity, ...this.#startedAt.values()) + this.#youngMs;
  }

  get hasYoung(): boolean {
    return Date.now() < this.anyYoungUntil;
  }

  /** The words of their commands, among which are the names of some files that they write. */
  get words(): Set<string> {
    return new Set(this.#commands.flatMap((command) => command.split(/[\s/\\'"`<>|&;()=,]+/)));
  }

  update(running: BackgroundWork['jobs']): void {
    this.#commands = running.map(({ command }) => command);
    this.#startedAt = new Map(running.map(({ id }) => [id, this.#startedAt.get(id) ?? Date.now()]));
  }
}
