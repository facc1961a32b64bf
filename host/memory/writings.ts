import { KitError } from '../contract/errors.js';
import {
  withinBudget,
  type ChosenMemory,
  type Memory,
  type OfferAnswer,
  type OfferKey,
} from '../contract/memory/index.js';
import type { OfferResult, Receipt } from '../contract/memory/index.js';
import type { RecordStore } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import type { Memories } from './memories.js';
import { applyingIn, type Projects } from './projects.js';
import { EMPTY, without, type Proposal, type SessionRecord, type Writing } from './session-record.js';

const MAX_UNDOABLE = 20;
const MAX_NAMED_LEFT_OUT = 50;

type Draft = Pick<Memory, 'text' | 'project' | 'source' | 'isProposed'>;

function invalid(problem: string): KitError {
  return new KitError('INVALID_INPUT', `Invalid request: ${problem}.`);
}

/** Where a chosen memory goes. It is '', for everywhere, only if the person said so. */
function scopeOf({ index, isEverywhere, project }: ChosenMemory, offered: Proposal): string {
  if (index >= offered.texts.length) throw invalid(`there is no candidate ${index}`);
  if (isEverywhere) {
    if (project) throw invalid(`candidate ${index} has both a project and isEverywhere`);
    return '';
  }
  if (offered.project === '') {
    if (!project?.trim())
      throw invalid(`the project of candidate ${index} is unknown. Give it a project, or isEverywhere`);
    return project;
  }
  if (project && project !== offered.project)
    throw invalid(`candidate ${index} belongs to the project ${offered.project}`);
  return offered.project;
}

function draftOf(choice: ChosenMemory, offered: Proposal): Draft {
  const { reviewId, title, sources, isProposed } = offered;
  const draft = { text: choice.text, project: scopeOf(choice, offered) };
  if (isProposed) return { ...draft, isProposed };
  return { ...draft, source: sources ? (sources[choice.index] ?? undefined) : { reviewId, title } };
}

/** Those of a writing's memories that nobody has changed or deleted since, in their order. */
function untouchedOf({ at, memoryIds }: Writing, memories: Memory[]): Memory[] {
  const ids = new Set(memoryIds);
  return memories.filter(({ id, updatedAt }) => ids.has(id) && updatedAt === at);
}

/** Writes what the person approved in a session, and can take it back. */
export class Writings {
  readonly #turns = new Turns();

  constructor(
    private readonly records: RecordStore<SessionRecord>,
    private readonly memories: Memories,
    private readonly projects: Projects,
    private readonly budget: number,
  ) {}

  /** Stores all of the chosen, or none if one is invalid. No choices is a refusal. */
  answer({ sessionId, reviewId, chosen }: OfferAnswer): Promise<OfferResult> {
    return this.#inTurn(async () => {
      const stored = this.records.read(sessionId)?.open.find((each) => each.reviewId === reviewId);
      if (!stored) throw new KitError('MEMORY_ALREADY_ANSWERED', 'These candidates have already been answered.');
      const { memories, whereabouts } = await this.projects.settle(stored.project);
      const offered = { ...stored, project: whereabouts.ownerOf(stored.project, stored.createdAt) };
      const drafts = chosen.map((choice) => draftOf(choice, offered));
      const replacedIds = new Set(chosen.map(({ replaces }) => replaces));
      const replaced = applyingIn(offered.project, memories).filter(({ id }) => replacedIds.has(id));
      const writing = drafts.length > 0 ? await this.#write(drafts, replaced, memories) : undefined;
      await this.records.update(sessionId, ({ open, answered, refused, written } = EMPTY) => ({
        open: without(open, reviewId),
        answered: [...answered, reviewId],
        refused: [...without(refused, reviewId), ...(writing ? [] : [{ ...stored, refusedAt: Date.now() }])],
        written: writing ? [...written, { ...writing, reviewId, offered: stored }].slice(-MAX_UNDOABLE) : written,
      }));
      const after = await this.projects.settle(stored.project);
      const projects = [offered.project, ...drafts.map(({ project }) => project).filter(Boolean)];
      return { written: writing?.memoryIds.length ?? 0, leftOut: this.#leftOutIn(projects, after.memories) };
    });
  }

  /** Stores the person's own words for the project of a folder, unless they apply there already. */
  remember(sessionId: string, folder: string, text: string): Promise<NonNullable<Receipt['remembered']>> {
    return this.#inTurn(async () => {
      const { memories, whereabouts } = await this.projects.settle(folder);
      const own = whereabouts.projectOf(folder);
      const known = applyingIn(own, memories).find((each) => each.text === text);
      const draft = { text: known?.text ?? text, project: known?.project ?? own };
      const writing = {
        ...(await this.#write([draft], [], memories)),
        reviewId: crypto.randomUUID(),
        isByCommand: true,
      };
      await this.records
        .update(sessionId, (record = EMPTY) => ({
          ...record,
          written: [...record.written, writing].slice(-MAX_UNDOABLE),
        }))
        // The store has reported it. The memory is stored, and the person is told that.
        .catch(() => undefined);
      await this.projects.settle(folder);
      return { ...draft, wasKnown: known !== undefined };
    });
  }

  /** The receipt of the last writing that there is still something of, unless a refusal followed. `project` is the session's. */
  receipt(sessionId: string, project: string, memories: Memory[]): Receipt | undefined {
    const { written, refused } = this.records.read(sessionId) ?? EMPTY;
    const writing = written.findLast((each) => untouchedOf(each, memories).length > 0);
    if (!writing || (refused.at(-1)?.refusedAt ?? 0) > writing.at) return undefined;
    const untouched = untouchedOf(writing, memories);
    const leftOut = this.#leftOutIn([project, ...untouched.map((each) => each.project).filter(Boolean)], memories);
    const [own] = writing.isByCommand ? untouched : [];
    return {
      reviewId: writing.reviewId,
      written: writing.memoryIds.length,
      memoryIds: untouched.map(({ id }) => id),
      leftOut: leftOut.slice(0, MAX_NAMED_LEFT_OUT),
      moreLeftOut: Math.max(0, leftOut.length - MAX_NAMED_LEFT_OUT),
      remembered: own && { text: own.text, project: own.project, wasKnown: writing.before.length > 0 },
    };
  }

  /** Puts back what a writing replaced, and offers its candidates again. What was changed since stays as it is. */
  undo({ sessionId, reviewId }: OfferKey): Promise<void> {
    return this.#inTurn(async () => {
      const writing = this.records.read(sessionId)?.written.find((each) => each.reviewId === reviewId);
      if (!writing)
        throw new KitError('NOT_FOUND', 'This can no longer be undone.', { params: { reason: 'undo-gone' } });
      const scopes = writing.before.map(({ project }) => project);
      const { whereabouts } = await this.projects.settle('', scopes);
      const all = await this.memories.all();
      const untouched = new Map(untouchedOf(writing, all).map((each) => [each.id, each]));
      const present = new Set(all.map(({ id }) => id));
      const restored = writing.before.flatMap((earlier) => {
        const rewritten = untouched.get(earlier.id);
        if (rewritten) return { ...rewritten, updatedAt: earlier.updatedAt, order: earlier.order };
        if (present.has(earlier.id) || writing.memoryIds.includes(earlier.id)) return [];
        return { ...earlier, project: whereabouts.ownerOf(earlier.project, writing.at) };
      });
      await this.memories.write(restored, [...untouched.values()]);
      await this.records.update(sessionId, (record = EMPTY) => ({
        ...record,
        open: [...(writing.offered ? [writing.offered] : []), ...without(record.open, reviewId)],
        answered: record.answered.filter((id) => id !== reviewId),
        written: without(record.written, reviewId),
      }));
    });
  }

  /** Makes a writing final, and those before it. Idempotent. */
  async dismiss({ sessionId, reviewId }: OfferKey): Promise<void> {
    await this.records.change(sessionId, (record) => {
      const place = record?.written.findIndex((each) => each.reviewId === reviewId) ?? -1;
      return record && place >= 0 ? { ...record, written: record.written.slice(place + 1) } : record;
    });
  }

  idle(): Promise<void> {
    return this.#turns.idle();
  }

  /** One at a time for all sessions, so that two cannot both find the same words new. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#turns.take('', work);
  }

  /** The same words are not stored twice, so answering again after a crash adds nothing. */
  async #write(drafts: Draft[], replaced: Memory[], memories: Memory[]): Promise<Omit<Writing, 'reviewId'>> {
    const at = Date.now();
    const before = [...replaced];
    const saved: Memory[] = [];
    for (const draft of drafts) {
      const isSame = ({ text, project }: Memory): boolean => text === draft.text && project === draft.project;
      if (saved.some(isSame)) continue;
      const same = memories.find((each) => isSame(each) && !replaced.includes(each));
      if (same) before.push(same);
      const fresh = { id: crypto.randomUUID(), ...draft, createdAt: at };
      saved.push({ ...(same ?? fresh), updatedAt: at, order: saved.length || undefined });
    }
    await this.memories.write(saved, replaced);
    return { at, memoryIds: saved.map(({ id }) => id), before };
  }

  #leftOutIn(projects: string[], memories: Memory[]): string[] {
    const leftOutOf = (project: string): Memory[] => withinBudget(applyingIn(project, memories), this.budget).leftOut;
    return [...new Set([...new Set(projects)].flatMap(leftOutOf).map(({ text }) => text))];
  }
}
