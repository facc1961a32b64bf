import * as v from 'valibot';
import type { AgentNote } from '../../contract/answer.js';
import { problemOf } from '../../contract/wording/problems.js';
import type { BranchNotice, SessionNotice } from '../../sessions/index.js';
import { RecordStore, type Storage } from '../../storage/record-store.js';
import { Turns } from '../../storage/turns.js';
import type { Sources } from './aims.js';
import { membersOf } from './family.js';
import type { Journal } from './journals.js';
import type { Restore } from './ledger.js';
import { noteOf, type Tiding } from './wording.js';

const entry = v.object({
  restoreId: v.string(),
  /** The turn in which the agent was told, or 0 if there was nothing to tell. */
  heardIn: v.optional(v.number()),
  /** It was made in an ancestor, in the turns that this session shares. */
  isInherited: v.optional(v.boolean()),
});
/** The note is kept ready, because the runtime asks for it synchronously. */
const record = v.object({
  entries: v.array(entry),
  note: v.optional(v.object({ summary: v.string(), text: v.string() })),
});
type Entry = v.InferOutput<typeof entry>;
type SessionNews = v.InferOutput<typeof record>;

/** A note that was handed to the runtime, which may yet drop it if the step is stopped. */
interface Offer {
  text: string;
  restoreIds: Set<string>;
  isTaken?: boolean;
}

/** What is known better than the ledger and the journals yet show it. */
type Latest = Map<string, Tiding>;

const isUnheard = ({ heardIn }: Entry): boolean => heardIn === undefined;

/** The restores that concern each session, and whether its agent has heard of them. */
export class News {
  readonly #sources: Sources;
  readonly #storage: Storage;
  readonly #records: RecordStore<SessionNews>;
  /** Records that could not be saved. The agent is told all the same. */
  readonly #unsaved = new Map<string, SessionNews>();
  readonly #offers = new Map<string, Offer>();
  readonly #pauses = new Set<string[]>();
  readonly #turns = new Turns();

  constructor(storage: Storage, sources: Sources) {
    this.#sources = sources;
    this.#storage = storage;
    this.#records = new RecordStore(storage, { name: 'restore-news', version: 1, schema: record, session: 'id' });
  }

  entriesOf(sessionId: string): Entry[] {
    return this.#read(sessionId)?.entries ?? [];
  }

  /** Keeps a turn that begins during a restore from hearing half of it. Returns a function that ends the pause. */
  pause(sessionIds: string[]): () => void {
    this.#pauses.add(sessionIds);
    return () => this.#pauses.delete(sessionIds);
  }

  /** The session, and its relatives that work in the folder. It waits for checkpoints, so call it outside a restore. */
  async audienceOf(sessionId: string, root: string): Promise<string[]> {
    const audience: string[] = [];
    for (const member of membersOf(this.#sources.familyOf(sessionId))) {
      if (member === sessionId || (await this.#worksIn(member, root))) audience.push(member);
    }
    return audience;
  }

  /** Called when a restore opens, and again when it closes. */
  async tell(restore: Restore, journal: Journal, audience: readonly string[]): Promise<void> {
    const { id: restoreId, sessionId, status } = restore;
    const latest: Latest = new Map([[restoreId, { restore, journal }]]);
    // A fork that was made meanwhile has inherited the first call's note.
    const newcomers = membersOf(this.#sources.familyOf(sessionId)).filter((member) => this.#isTold(member, restoreId));
    for (const member of new Set([...audience, ...newcomers])) {
      await this.#change(member, latest, (entries) => {
        const others = entries.filter((each) => each.restoreId !== restoreId || !isUnheard(each));
        const hasSeenHalf = others.some((each) => each.restoreId === restoreId && each.heardIn !== 0);
        return status === 'abandoned' && !hasSeenHalf ? others : [...others, { restoreId }];
      });
    }
  }

  /** Call it once the ledger names the branch. */
  async handOver({ id: restoreId, sessionId }: Restore, branchId: string): Promise<void> {
    const latest: Latest = new Map();
    await this.#change(branchId, latest, (entries) =>
      entries.some((each) => each.restoreId === restoreId && each.heardIn !== 0)
        ? entries
        : [...entries, { restoreId }],
    );
    await this.#change(sessionId, latest, (entries) => entries);
  }

  /** A branch has not heard what its parent was told after the cut, and the disk is still that way. */
  async inherit({ parentId, childId, turn }: BranchNotice): Promise<void> {
    const entries = this.entriesOf(parentId);
    if (entries.length === 0 || this.#read(childId)) return;
    const isCutAtEnd = (await this.#sources.sessions.find(parentId))?.turn(turn) === undefined;
    const restores = this.#restoresOf(entries);
    const inherited = entries.flatMap(({ restoreId, heardIn, isInherited }): Entry[] => {
      const restore = restores.get(restoreId);
      if (!restore || restore.fromTurn >= turn) return [];
      const isParents = isInherited === true || restore.sessionId === parentId;
      const isBeforeCut = isCutAtEnd || (heardIn ?? Infinity) <= turn;
      return [
        { restoreId, heardIn: (heardIn ?? turn) < turn ? heardIn : undefined, isInherited: isParents && isBeforeCut },
      ];
    });
    await this.#change(childId, new Map(), (own) => (own.length > 0 ? own : inherited));
  }

  /** What the agent must hear before its next step, once. */
  noteFor(sessionId: string): AgentNote | undefined {
    if (this.#offers.has(sessionId) || [...this.#pauses].some((paused) => paused.includes(sessionId))) return undefined;
    const { entries = [], note } = this.#read(sessionId) ?? {};
    if (!note) return undefined;
    const restoreIds = new Set(entries.filter(isUnheard).map(({ restoreId }) => restoreId));
    this.#offers.set(sessionId, { text: note.text, restoreIds });
    return note;
  }

  /** A note counts as heard once the conversation shows it. After a turn that ended without it, it is offered again. */
  async follow(notice: SessionNotice): Promise<void> {
    const { sessionId, type, turn } = notice;
    const offer = this.#offers.get(sessionId);
    if (!offer || offer.isTaken) return;
    const hasEnded = type === 'turn-end' || type === 'idle';
    offer.isTaken = notice.type === 'message' ? notice.message.text === offer.text : hasEnded && turn.isComplete;
    if (offer.isTaken) {
      await this.#change(sessionId, new Map(), (entries) =>
        entries.map((each) =>
          isUnheard(each) && offer.restoreIds.has(each.restoreId) ? { ...each, heardIn: turn.number } : each,
        ),
      );
    }
    if (offer.isTaken || hasEnded) this.#offers.delete(sessionId);
  }

  idle(): Promise<void> {
    return this.#turns.idle();
  }

  #read(sessionId: string): SessionNews | undefined {
    return this.#unsaved.get(sessionId) ?? this.#records.read(sessionId);
  }

  #restoresOf(entries: readonly Entry[]): Map<string, Restore> {
    const restores = this.#sources.ledgers.around(entries.map(({ restoreId }) => restoreId));
    return new Map(restores.map((restore) => [restore.id, restore]));
  }

  #isTold(sessionId: string, restoreId: string): boolean {
    try {
      return this.entriesOf(sessionId).some((each) => each.restoreId === restoreId);
    } catch {
      // The record store has reported it.
      return false;
    }
  }

  #worksIn(sessionId: string, root: string): Promise<boolean> {
    return this.#sources.timeline.storeOf(sessionId).then(
      (store) => store.root === root,
      () => false,
    );
  }

  /** Never rejects: files that are restored stay restored, whatever becomes of the note. */
  #change(sessionId: string, latest: Latest, change: (entries: Entry[]) => Entry[]): Promise<void> {
    return this.#turns.take(sessionId, async () => {
      try {
        const news = await this.#newsOf(sessionId, change(this.entriesOf(sessionId)), latest);
        this.#unsaved.set(sessionId, news);
        await this.#records.change(sessionId, () => (news.entries.length > 0 ? news : undefined));
        this.#unsaved.delete(sessionId);
      } catch (error) {
        this.#storage.report(
          problemOf(
            {
              en: `The session ${sessionId} may not hear that files were restored`,
              zh: `会话 ${sessionId} 可能不会得知文件已还原`,
            },
            error,
          ),
        );
      }
    });
  }

  async #newsOf(sessionId: string, all: Entry[], latest: Latest): Promise<SessionNews> {
    const restores = this.#restoresOf(all);
    const entries = all.filter((each) => isUnheard(each) || restores.has(each.restoreId));
    const tidings: Tiding[] = [];
    for (const { restoreId, isInherited } of entries.filter(isUnheard)) {
      const tiding = latest.get(restoreId) ?? {
        restore: restores.get(restoreId),
        journal: await this.#sources.journals.readIfSound(restoreId),
      };
      latest.set(restoreId, tiding);
      tidings.push({ ...tiding, isInherited });
    }
    const note = await noteOf(tidings, sessionId);
    return { entries: note ? entries : entries.map((each) => ({ ...each, heardIn: each.heardIn ?? 0 })), note };
  }
}
