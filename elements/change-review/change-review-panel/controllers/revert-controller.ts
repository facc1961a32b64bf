import type { ReactiveElement } from 'lit';
import type { ChangedFile, HunkRange } from '../../../../host/contract/change-review/index.js';
import { ActionController } from '../../../foundation/action-controller.js';
import type { Failure } from '../../../foundation/failure.js';
import type { ChangeSource } from '../source/change-source.js';

export interface RevertOptions {
  source: () => ChangeSource;
  /** Called once the source has the file as it is now. */
  onDone: (file: ChangedFile, isUndo: boolean) => Promise<void>;
}

/** Reverts files and hunks, one action a file at a time, and holds how the last one went. */
export class RevertController {
  /** The last action that succeeded. */
  done: { path: string; isUndo: boolean } | undefined;

  readonly #actions: ActionController;
  readonly #undoing = new Set<string>();

  constructor(
    host: ReactiveElement,
    private readonly options: RevertOptions,
  ) {
    this.#actions = new ActionController(host, { scope: () => options.source().id });
  }

  isBusyWith({ path }: ChangedFile): boolean {
    return this.#actions.isBusyWith(path);
  }

  failureOf({ path }: ChangedFile): { failure: Failure; isUndo: boolean } | undefined {
    const failure = this.#actions.failureOf(path);
    return failure && { failure, isUndo: this.#undoing.has(path) };
  }

  dismiss({ path }: ChangedFile): void {
    this.#actions.clearFailure(path);
  }

  revert(file: ChangedFile, hunks?: HunkRange[]): Promise<void> {
    return this.#run(file, false, () => this.options.source().revert(file, hunks));
  }

  undo(file: ChangedFile): Promise<void> {
    return this.#run(file, true, () => this.options.source().undoRevert(file));
  }

  async #run(file: ChangedFile, isUndo: boolean, act: () => Promise<void>): Promise<void> {
    const { path } = file;
    if (this.isBusyWith(file)) return;
    this.done = undefined;
    this.#undoing[isUndo ? 'add' : 'delete'](path);
    if (!(await this.#actions.run(act, path))) return;
    this.done = { path, isUndo };
    await this.options.onDone(file, isUndo);
  }
}
