import { randomBytes } from 'node:crypto';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { ABSENT, isSameState, type PathState } from '../../contract/checkpoints/states.js';
import type { Blame, Ending, Ledger, Placed } from '../ledger.js';
import { isWithheld } from '../private-files.js';
import type { Shot } from './camera.js';

/** A file's times can lag the clock, by two seconds on FAT. */
const FILE_CLOCK_LAG_MS = 2000;

export interface StretchPlace {
  sessionId: string;
  turn: number;
  seq: number;
  root: string | undefined;
  /** No call is at work in it, only background jobs. */
  isJobsOnly: boolean;
}

/** A stretch while it lasts. Its methods are called one at a time. */
export class Stretch {
  readonly id = randomBytes(6).toString('hex');
  /** Settles once calls may run in it. */
  ready: Promise<void> = Promise.resolve();
  /** Something ran that does not say which files it changes. */
  isWide = false;
  /** It has no "before" that can be trusted. */
  isBlind = false;
  /** By path, the saving of each file that a tool said it would change. */
  readonly named = new Map<string, Promise<void>>();
  readonly #ledger: Ledger;
  #begun: { before: Shot; placed: Placed } | undefined;

  constructor(
    readonly place: StretchPlace,
    ledger: Ledger,
  ) {
    this.#ledger = ledger;
  }

  get needsAfter(): boolean {
    return !this.isBlind && (this.isWide || this.named.size > 0);
  }

  async begin(before: Shot): Promise<void> {
    const { sessionId, turn, seq } = this.place;
    const { store, snapshot, endedAt: at } = before;
    const stretch = { id: this.id, root: store.root, seq, at, before: snapshot.id, head: snapshot.head, saved: [] };
    this.#begun = { before, placed: { sessionId, turn, stretch } };
    await this.#ledger.begin(this.#begun.placed);
  }

  /**
   * Saves a file that a tool is about to change, if the "before" withholds it or someone else has changed it since.
   * `isInTime` says whether the tool is still waiting.
   */
  async saveFirst(path: string, isInTime: () => boolean): Promise<void> {
    if (!this.#begun || this.isBlind) return;
    const { before, placed } = this.#begun;
    const [known = ABSENT] = await before.store.statesIn(before.snapshot.id, [path]);
    if (!isWithheld(known) && !(await this.#mayHaveOwnEdit(before, path, known))) return;
    const [state] = await before.store.save([path]);
    if (!state || !isInTime() || (known.kind !== 'skipped' && isSameState(state, known))) return;
    // A command has removed it unsaved, and it must not pass for a file that was never there.
    if (this.isWide && state.kind === 'absent' && known.kind === 'skipped' && known.size !== undefined) return;
    const saved = [...placed.stretch.saved, { path, before: state, after: state }];
    placed.stretch = { ...placed.stretch, saved };
    await this.#ledger.begin(placed);
  }

  async end(endingOf: (before: Shot) => Promise<Blame & Pick<Ending, 'after'>>): Promise<void> {
    if (!this.#begun) return;
    const { before, placed } = this.#begun;
    if (!this.needsAfter) return this.#ledger.withdraw(placed.sessionId, placed.turn, this.id);
    await this.#ledger.end(placed, before.store, async () => ({
      ...(await endingOf(before)),
      named: [...this.named.keys()],
      isNarrow: !this.isWide,
    }));
  }

  async #mayHaveOwnEdit({ store, startedAt }: Shot, path: string, known: PathState): Promise<boolean> {
    if (this.isWide || known.kind === 'skipped') return false;
    const stats = await lstat(join(store.root, path)).catch(() => undefined);
    return stats ? stats.ctimeMs > startedAt - FILE_CLOCK_LAG_MS : known.kind !== 'absent';
  }
}
