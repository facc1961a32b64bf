import type { ChangeSet, TurnSummary } from '../contract/change-review/index.js';
import type { CheckpointHistory } from '../contract/checkpoints/service.js';
import type { TurnCheckpoint } from '../contract/checkpoints/turns.js';
import { problemOf } from '../contract/wording/problems.js';
import type { Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import type { Counted, Totals } from './totals.js';

type ReadTurn = (sessionId: string, turn: number) => Promise<ChangeSet>;

function totalsOf({ files, skipped, unlisted = 0 }: ChangeSet): Omit<TurnSummary, 'turn'> {
  return {
    files: files.length + skipped.length + unlisted,
    added: files.reduce((sum, { added }) => sum + added, 0),
    removed: files.reduce((sum, { removed }) => sum + removed, 0),
    isPartial: unlisted > 0 || undefined,
  };
}

/** Counts each turn's files and lines, once for each version of its checkpoint. */
export class Summaries {
  readonly #storage: Storage;
  readonly #history: CheckpointHistory;
  readonly #readTurn: ReadTurn;
  readonly #records: Totals;
  /** By session, so that pages that ask together count once. */
  readonly #counting = new Turns();

  constructor(storage: Storage, records: Totals, history: CheckpointHistory, readTurn: ReadTurn) {
    this.#storage = storage;
    this.#history = history;
    this.#readTurn = readTurn;
    this.#records = records;
  }

  of(sessionId: string): Promise<TurnSummary[]> {
    return this.#counting.take(sessionId, async () => {
      const known = new Map(this.#records.read(sessionId)?.turns.map((turn) => [turn.turn, turn]));
      const totals: Counted[] = [];
      for (const checkpoint of await this.#history.turnsOf(sessionId)) {
        if (!checkpoint.changed) continue;
        const stored = known.get(checkpoint.turn);
        totals.push(
          stored && stored.version === checkpoint.version ? stored : await this.#count(sessionId, checkpoint),
        );
      }
      if (totals.some((total) => total !== known.get(total.turn))) await this.#save(sessionId, totals);
      return totals.filter(({ files }) => files > 0).map(({ version: _, ...summary }) => summary);
    });
  }

  async idle(): Promise<void> {
    await this.#counting.idle();
  }

  /** A turn whose files cannot be read keeps its row, and hides no other's. Opening it shows the cause. */
  async #count(sessionId: string, { turn, version = '', changed = 0 }: TurnCheckpoint): Promise<Counted> {
    try {
      return { turn, version, ...totalsOf(await this.#readTurn(sessionId, turn)) };
    } catch (error) {
      this.#storage.report(
        problemOf({ en: 'The changes of a turn could not be counted', zh: '无法统计某一轮的改动' }, error),
        `changes ${sessionId}`,
      );
      return { turn, version: '', files: changed, added: 0, removed: 0, isPartial: true };
    }
  }

  async #save(sessionId: string, turns: Counted[]): Promise<void> {
    // The store reports its failure, and the totals can be counted again.
    await this.#records.update(sessionId, () => ({ turns })).catch(() => undefined);
  }
}
