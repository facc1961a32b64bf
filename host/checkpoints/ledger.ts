import { posix } from 'node:path';
import type { Doubt } from '../contract/checkpoints/turns.js';
import type { BranchNotice } from '../sessions/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import type { Activity } from './activity.js';
import { recordedStore } from './folders.js';
import { causeOf, type GapCause } from './gaps.js';
import { savedAtEnd } from './private-files.js';
import {
  prunable,
  SESSION_CHECKPOINTS,
  withoutTurns,
  type SessionCheckpoints,
  type StretchRecord,
  type TurnRecord,
} from './records.js';
import { netCount, StepReader } from './steps.js';
import type { ProjectStore, Snapshot, Stores } from './store/types.js';

/** A stretch, and whose it is. */
export interface Placed {
  sessionId: string;
  turn: number;
  stretch: StretchRecord;
}

export interface Blame {
  doubt: Doubt | undefined;
  /** A file or folder with one of these names is not doubted. */
  sureNames?: ReadonlySet<string> | undefined;
}

export interface Ending extends Blame {
  after: Snapshot;
  /** The files that tools said they would change. */
  named: string[];
  /** Nothing ran that could change any other. */
  isNarrow: boolean;
}

interface LedgerOptions {
  storage: Storage;
  stores: Stores;
  activity: Activity;
  turnsPerSession: number;
  announce: (sessionId: string) => void;
}

function withStretch(stretches: StretchRecord[], stretch: StretchRecord): StretchRecord[] {
  const index = stretches.findIndex(({ id }) => id === stretch.id);
  return index < 0 ? [...stretches, stretch] : stretches.with(index, stretch);
}

function withTurns(record: SessionCheckpoints, added: TurnRecord[]): SessionCheckpoints {
  const byNumber = new Map([...record.turns, ...added].map((each) => [each.turn, each]));
  return { ...record, turns: [...byNumber.values()].sort((a, b) => a.turn - b.turn) };
}

/** Keeps the record of each session's turns. */
export class Ledger {
  readonly records: RecordStore<SessionCheckpoints>;
  readonly steps = new StepReader();
  readonly #options: LedgerOptions;
  /** The stretches that this host will end itself. */
  readonly #lasting = new Set<string>();
  readonly #unsavedGaps = new Map<string, GapCause>();
  readonly #settling = new Turns();

  constructor(options: LedgerOptions) {
    this.#options = options;
    this.records = new RecordStore(options.storage, SESSION_CHECKPOINTS);
  }

  hasTurn(sessionId: string, turn: number): boolean {
    return this.#turnOf(sessionId, turn) !== undefined;
  }

  /** Saves a stretch that lasts, so that its "before" outlives a kill. */
  async begin({ sessionId, turn, stretch }: Placed): Promise<void> {
    this.#lasting.add(stretch.id);
    await this.#changeTurn(sessionId, turn, (known) => ({
      ...known,
      stretches: withStretch(known.stretches, stretch),
    }));
  }

  /** If this fails, the stretch stays as one whose end was missed. */
  async end(placed: Placed, store: ProjectStore, ending: () => Promise<Ending>): Promise<void> {
    const { sessionId, turn, stretch } = placed;
    try {
      await this.#end(placed, store, await ending());
    } catch (error) {
      await this.#noteFailure(placed, error);
    } finally {
      this.#lasting.delete(stretch.id);
    }
    if (this.hasTurn(sessionId, turn)) this.#options.announce(sessionId);
  }

  /** Takes back a stretch in which nothing ran, or whose "before" cannot be trusted. */
  async withdraw(sessionId: string, turn: number, stretchId: string): Promise<void> {
    try {
      await this.#changeTurn(sessionId, turn, (known) => {
        const stretches = known.stretches.filter(({ id }) => id !== stretchId);
        return { ...known, stretches };
      });
    } finally {
      this.#lasting.delete(stretchId);
    }
  }

  /** Says that a turn was followed, whether or not it has a stretch. */
  async noteTurn(sessionId: string, turn: number): Promise<void> {
    await this.#changeTurn(sessionId, turn, (known) => known);
  }

  async noteGap(sessionId: string, turn: number, gap: GapCause): Promise<void> {
    await this.#changeTurn(sessionId, turn, (known) => ({ ...known, gap: known.gap ?? gap })).catch(() => {
      // The store has reported why, and it may be the very cause of the gap.
      this.#unsavedGaps.set(`${turn} ${sessionId}`, gap);
    });
    this.#options.announce(sessionId);
  }

  unsavedGap(sessionId: string, turn: number): GapCause | undefined {
    return this.#unsavedGaps.get(`${turn} ${sessionId}`);
  }

  /** Ends each stretch whose end was missed with the files as they are now. One that failed waits for `retries`. */
  settle(sessionId: string, retries: boolean): Promise<void> {
    const missed = (): Placed[] =>
      (this.records.read(sessionId)?.turns ?? [])
        .flatMap(({ turn, stretches }) => stretches.map((stretch) => ({ sessionId, turn, stretch })))
        .filter(({ stretch }) => stretch.after === undefined && !this.#lasting.has(stretch.id))
        .filter(({ stretch }) => retries || !stretch.failure);

    return this.#settling.take(sessionId, async () => {
      if (missed().length === 0 || (await this.#options.activity.isFollowedElsewhere(sessionId))) return;
      for (const placed of missed()) await this.#settle(placed);
    });
  }

  /** Of the last turn that is shared, the branch gets the stretches that began before `cutSeq`. */
  async inherit({ parentId, childId, turn: firstOwn }: BranchNotice, cutSeq: number): Promise<void> {
    const isShared = ({ after, failure, seq }: StretchRecord): boolean =>
      (after !== undefined || failure !== undefined) && seq < cutSeq;
    const shared: TurnRecord[] = [];
    for (const record of this.records.read(parentId)?.turns ?? []) {
      if (record.turn >= firstOwn) break;
      const stretches = record.stretches.filter(isShared);
      const isWhole = cutSeq === Infinity || stretches.length === record.stretches.length;
      // Without a count the turn's changes are still known, which is better than inheriting nothing.
      const changed = isWhole ? record.changed : await this.#count(record.turn, stretches).catch(() => undefined);
      shared.push({ ...record, stretches, changed });
    }
    if (shared.length === 0) return;
    await this.#change(childId, (known) => withTurns({ ...known, turns: shared }, known.turns));
    this.#options.announce(childId);
  }

  async pin(sessionId: string, turns: number[]): Promise<void> {
    const known = new Set(this.records.read(sessionId)?.pinned);
    if (turns.every((turn) => known.has(turn))) return;
    await this.#change(sessionId, (record) => ({ ...record, pinned: [...new Set([...record.pinned, ...turns])] }));
  }

  /** Gives up the chosen turns of every session. Resolves to whether there were any. */
  async giveUp(choose: (record: SessionCheckpoints) => TurnRecord[], reason: 'pruned' | 'cleared'): Promise<boolean> {
    const { entries } = await this.records.entries();
    const affected = entries.filter(({ data }) => choose(data).length > 0);
    for (const entry of affected) {
      await entry.change((record) => record && withoutTurns(record, choose(record), reason));
      this.#options.announce(entry.data.sessionId);
    }
    return affected.length > 0;
  }

  async idle(): Promise<void> {
    await this.#settling.idle();
    await this.records.idle();
  }

  async #settle(placed: Placed): Promise<void> {
    try {
      const store = await recordedStore(this.#options.stores, placed.stretch.root);
      await this.#end(placed, store, { after: await store.snapshot(), named: [], isNarrow: false, doubt: 'no-after' });
    } catch (error) {
      // Announcing it again would have a page ask again, for ever.
      if (placed.stretch.failure) return;
      await this.#noteFailure(placed, error);
    }
    this.#options.announce(placed.sessionId);
  }

  async #end({ sessionId, turn, stretch }: Placed, store: ProjectStore, ending: Ending): Promise<void> {
    const { after, named, isNarrow, doubt, sureNames } = ending;
    const saved = await savedAtEnd(store, stretch, after.id, named);
    const only = isNarrow ? named : undefined;
    const ended: StretchRecord = { ...stretch, after: after.id, failure: undefined, only, saved, doubt };
    const changes = await this.steps.changesIn(store, ended);
    if (sureNames) ended.sure = changes.map(({ path }) => path).filter((path) => sureNames.has(posix.basename(path)));
    const isIdle = changes.length === 0 && after.head === stretch.head;
    const updated = (stretches: StretchRecord[]): StretchRecord[] =>
      stretches.flatMap((each) => (each.id !== ended.id ? [each] : isIdle ? [] : [ended]));

    const changed = await this.#count(turn, updated(this.#turnOf(sessionId, turn)?.stretches ?? []));
    await this.#changeTurn(sessionId, turn, (known) => ({ ...known, stretches: updated(known.stretches), changed }));
  }

  /** How many paths a turn changed in the folder that it last worked in. */
  async #count(turn: number, stretches: StretchRecord[]): Promise<number> {
    const root = stretches.at(-1)?.root;
    if (root === undefined) return 0;
    const placed = stretches.filter((each) => each.root === root).map((stretch) => ({ turn, stretch }));
    return netCount(await this.steps.historiesOf(await this.#options.stores.of(root), placed));
  }

  async #noteFailure({ sessionId, turn, stretch }: Placed, error: unknown): Promise<void> {
    const failed = { ...stretch, failure: causeOf(error) };
    await this.#changeTurn(sessionId, turn, (known) => ({
      ...known,
      stretches: known.stretches.map((each) => (each.id === failed.id ? failed : each)),
    }));
  }

  #turnOf(sessionId: string, number: number): TurnRecord | undefined {
    return this.records.read(sessionId)?.turns.find(({ turn }) => turn === number);
  }

  #changeTurn(sessionId: string, number: number, change: (known: TurnRecord) => TurnRecord): Promise<unknown> {
    return this.#change(sessionId, (record) => {
      const known = record.turns.find(({ turn }) => turn === number) ?? { turn: number, stretches: [], at: Date.now() };
      const changed = withTurns(record, [change(known)]);
      return withoutTurns(changed, prunable(changed).slice(0, -this.#options.turnsPerSession), 'pruned');
    });
  }

  #change(sessionId: string, change: (record: SessionCheckpoints) => SessionCheckpoints): Promise<unknown> {
    return this.records.update(sessionId, (record = { sessionId, pinned: [], turns: [] }) => change(record));
  }
}
