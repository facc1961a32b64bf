import { createHash } from 'node:crypto';
import type { CheckpointHistory } from '../contract/checkpoints/service.js';
import type { FileState } from '../contract/checkpoints/states.js';
import type { AgentChanges, FolderRefusal, Gap, Moment, TurnCheckpoint } from '../contract/checkpoints/turns.js';
import type { Conversation } from '../sessions/conversation.js';
import type { BranchNotice, Sessions } from '../sessions/index.js';
import { realFolder, recordedStore } from './folders.js';
import type { GapCause } from './gaps.js';
import type { Ledger } from './ledger.js';
import type { CheckpointPort } from './port.js';
import type { SessionCheckpoints, TurnRecord } from './records.js';
import { FolderRefused, type ProjectStore, type Stores } from './store/types.js';
import type { Camera } from './taking/camera.js';
import { couldChangeFiles, type Taker } from './taking/index.js';

const DAMAGED: GapCause = { reason: 'failed', detail: "The record of this session's checkpoints was damaged." };

export interface HistoryOptions {
  sessions: Sessions;
  port: CheckpointPort;
  stores: Stores;
  camera: Camera;
  ledger: Ledger;
  taker: Taker;
  isOn: () => boolean;
  onChange: CheckpointHistory['onChange'];
}

/** A turn of the conversation, with what was recorded of it. */
interface KnownTurn {
  turn: number;
  record: TurnRecord | undefined;
  gap: GapCause | undefined;
  isRunning: boolean;
  endedAt: number;
}

/** The folder in which a session last changed something. */
function recordedRoot(record: SessionCheckpoints | undefined): string | undefined {
  return record?.turns.findLast(({ stretches }) => stretches.length > 0)?.stretches.at(-1)?.root;
}

function recordedGap({ gap, stretches }: TurnRecord, root: string | undefined): GapCause | undefined {
  const failure = stretches.find((each) => each.failure)?.failure;
  return gap ?? failure ?? (stretches.some((each) => each.root !== root) ? { reason: 'moved' } : undefined);
}

function checkpointOf({ turn, record, gap, isRunning }: KnownTurn, root: string | undefined): TurnCheckpoint {
  const stretches = record?.stretches.filter((each) => each.root === root) ?? [];
  const ended = stretches.filter(({ after }) => after !== undefined);
  const isUnknown = isRunning || (ended.length === 0 && gap !== undefined);
  const counted = stretches.length === 0 ? 0 : record?.changed;
  const changed = isUnknown ? undefined : counted;
  const version = createHash('sha256').update(ended.map(({ id, after }) => `${id} ${after}`).join());
  return {
    turn,
    ...(gap && { gap }),
    ...(changed !== undefined && { changed }),
    ...(ended.length > 0 && { version: version.digest('hex').slice(0, 16) }),
  };
}

/** Where a branch's share of its parent's work ends. Infinity if it shares whole turns, with their background work. */
function cutSeqOf(parent: Conversation | undefined, { turn, seq }: BranchNotice): number {
  const lastShared = parent?.turn(turn - 1);
  if (!parent || !lastShared || seq >= lastShared.endSeq) return Infinity;
  const approval = parent.approvals.findLast((each) => each.seq <= seq);
  const hasGoneOn = (since: number): boolean =>
    lastShared.replies.some((reply) => reply.seq > since && reply.seq <= seq);
  return approval?.turn === lastShared && !hasGoneOn(approval.seq) ? approval.seq : seq + 1;
}

/** Reads what was recorded of sessions. */
export class History implements CheckpointHistory {
  readonly #options: HistoryOptions;
  /** By branch. */
  readonly #inheriting = new Map<string, Promise<unknown>>();

  constructor(options: HistoryOptions) {
    this.#options = options;
  }

  async turnsOf(sessionId: string): Promise<TurnCheckpoint[]> {
    const { turns, root } = await this.#read(sessionId, false);
    return turns.map((turn) => checkpointOf(turn, root));
  }

  async changesOf(sessionId: string, from: Moment, through = Infinity): Promise<AgentChanges> {
    const { turns, root } = await this.#read(sessionId, true);
    const chosen = turns.filter(({ turn }) => turn >= from.turn && turn <= through);
    const gaps = chosen.flatMap(({ turn, gap }): Gap[] => (gap ? [{ turn, ...gap }] : []));
    const stretches = chosen
      .flatMap(({ turn, record }) => record?.stretches.map((stretch) => ({ turn, stretch })) ?? [])
      .filter(({ stretch }) => stretch.root === root && stretch.after !== undefined)
      .filter(({ turn, stretch }) => turn > from.turn || stretch.seq >= (from.seq ?? -Infinity));
    const first = stretches[0]?.stretch;
    const startedAt = chosen[0] && Math.min(chosen[0].endedAt, first?.at ?? Infinity);
    if (!first) return { paths: [], gaps, startedAt };

    const paths = await this.#options.ledger.steps.historiesOf(await this.storeOf(sessionId), stretches);
    return { paths, gaps, startedAt, head: first.head };
  }

  async read(sessionId: string, hash: string): Promise<Uint8Array> {
    return (await this.storeOf(sessionId)).read(hash);
  }

  async keep(sessionId: string, bytes: Uint8Array): Promise<Pick<FileState, 'hash' | 'size'>> {
    return (await this.storeOf(sessionId)).keep(bytes);
  }

  pin(sessionId: string, turns: number[]): Promise<void> {
    return this.#options.ledger.pin(sessionId, turns);
  }

  onChange(listener: (sessionId: string) => void): void {
    this.#options.onChange(listener);
  }

  async storeOf(sessionId: string): Promise<ProjectStore> {
    await this.#saved(sessionId);
    const root = recordedRoot(this.#options.ledger.records.read(sessionId));
    const { stores } = this.#options;
    return root === undefined ? stores.of(await this.#directoryOf(sessionId)) : recordedStore(stores, root);
  }

  /** Why the session's next turn would get no checkpoint, as far as is known without reading its folder. */
  async refusalOf(sessionId: string): Promise<FolderRefusal | undefined> {
    try {
      const directory = await this.#directoryOf(sessionId);
      await this.#options.stores.of(directory);
      return this.#options.camera.refusalOf(realFolder(directory) ?? directory);
    } catch (error) {
      if (error instanceof FolderRefused) return error.reason;
      throw error;
    }
  }

  inherit(notice: BranchNotice): Promise<void> {
    const inherited = this.#inherit(notice);
    const forget = (): boolean => this.#inheriting.delete(notice.childId);
    this.#inheriting.set(notice.childId, inherited.then(forget, forget));
    return inherited;
  }

  async #inherit(notice: BranchNotice): Promise<void> {
    const { ledger, sessions } = this.#options;
    await this.#settled(notice.parentId, false);
    if (!ledger.records.read(notice.parentId)) return;
    await ledger.inherit(notice, cutSeqOf(await sessions.find(notice.parentId), notice));
  }

  async #saved(sessionId: string): Promise<void> {
    await this.#inheriting.get(sessionId);
    await this.#options.taker.saved(sessionId);
  }

  async #settled(sessionId: string, retries: boolean): Promise<void> {
    await this.#saved(sessionId);
    if (this.#options.isOn()) await this.#options.ledger.settle(sessionId, retries);
  }

  async #read(sessionId: string, retries: boolean): Promise<{ turns: KnownTurn[]; root: string | undefined }> {
    const { sessions, ledger, taker } = this.#options;
    const conversation = await sessions.read(sessionId);
    // A turn that ends during the wait is not saved yet, so what counts is how things stood before it.
    const turns = conversation.isChildAgent ? [] : [...conversation.turns];
    const running = taker.runningTurn(sessionId);
    await this.#settled(sessionId, retries);

    const recorded = ledger.records.read(sessionId);
    const root = recordedRoot(recorded);
    const byNumber = new Map(recorded?.turns.map((record) => [record.turn, record]));
    const missed: GapCause = recorded?.damagedAt === undefined ? { reason: 'not-taken' } : DAMAGED;
    const known = turns.map((turn): KnownTurn => {
      const record = byNumber.get(turn.number);
      const isRunning = turn.number === running;
      const wasMissed = !record && !isRunning && couldChangeFiles(turn);
      const recordedCause = wasMissed ? missed : record && recordedGap(record, root);
      const gap = ledger.unsavedGap(sessionId, turn.number) ?? recordedCause;
      return { turn: turn.number, record, gap, isRunning, endedAt: turn.endedAt };
    });
    return { turns: known, root };
  }

  async #directoryOf(sessionId: string): Promise<string> {
    const { sessions, port } = this.#options;
    const { project } = await sessions.read(sessionId);
    const folder = port.folderOf(sessionId);
    if (folder.kind === 'remote') throw new FolderRefused('remote', "This session's files are on another machine.");
    const directory = folder.kind === 'local' ? folder.directory : project;
    if (directory === '') throw new FolderRefused('no-folder', 'This session has no folder.');
    return directory;
  }
}
