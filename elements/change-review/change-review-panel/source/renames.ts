import type { ChangedFile } from '../../../../host/contract/change-review/index.js';

export type Rename = Pick<ChangedFile, 'path' | 'formerPath'>;

/**
 * The renames of each turn. A session as a whole shows a file that it added only under its last name, and a comment
 * may have been made under another.
 */
export class Renames {
  /** Oldest first. */
  all: readonly Rename[] = [];
  settled = Promise.resolve();

  readonly #byTurn = new Map<number, Rename[]>();
  readonly #asked = new Set<number>();

  constructor(
    private readonly filesOf: (turn: number) => Promise<readonly ChangedFile[]>,
    private readonly onChange: () => void,
  ) {}

  /** Reads those turns that are not known yet, one at a time. */
  read(turns: readonly number[]): void {
    for (const turn of turns) {
      if (!this.#asked.has(turn)) this.settled = this.settled.then(() => this.#readTurn(turn));
      this.#asked.add(turn);
    }
  }

  async #readTurn(turn: number): Promise<void> {
    // A turn that was pruned has no renames to tell of.
    const files = await this.filesOf(turn).catch(() => []);
    const renames = files.filter(({ formerPath }) => formerPath !== undefined);
    if (renames.length === 0) return;
    this.#byTurn.set(turn, renames);
    this.all = [...this.#byTurn].sort(([a], [b]) => a - b).flatMap(([, known]) => known);
    this.onChange();
  }
}
