import * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { IMPORTED_CANDIDATES } from '../contract/memory/index.js';
import type { ChosenMemory, Memory, Offer, OfferAnswer, OfferKey, Refusal } from '../contract/memory/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { instructionsOf } from './instruction-files.js';
import { matchOf } from './likeness.js';
import { memorySource } from '../contract/memory/routes.js';
import type { Memories } from './memories.js';

const proposal = v.object({
  reviewId: v.string(),
  title: v.string(),
  createdAt: v.optional(v.number()),
  project: v.string(),
  texts: v.array(v.string()),
  /** For imported candidates, which come from many reviews or from none: the review of each text. */
  sources: v.optional(v.array(v.nullable(memorySource))),
});
const sessionRecord = v.object({
  open: v.array(proposal),
  /** What keeps a review from being offered twice. */
  answered: v.array(v.string()),
  /** Refusals that can still be undone, oldest first. */
  refused: v.optional(v.array(proposal), []),
});
export type Proposal = v.InferOutput<typeof proposal>;
type SessionRecord = v.InferOutput<typeof sessionRecord>;

const EMPTY: SessionRecord = { open: [], answered: [], refused: [] };

function without(proposals: Proposal[], reviewId: string): Proposal[] {
  return proposals.filter((each) => each.reviewId !== reviewId);
}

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

/** Candidates that await the person's answer, by session. None is a memory, or reaches any agent, until it is chosen. */
export class Offers {
  readonly #store: RecordStore<SessionRecord>;
  readonly #turns = new Turns();

  constructor(
    private readonly storage: Storage,
    private readonly memories: Memories,
  ) {
    this.#store = new RecordStore(storage, {
      name: 'memory-candidates',
      version: 1,
      schema: sessionRecord,
      session: 'id',
      shownAs: 'candidates',
    });
  }

  async add(sessionId: string, added: Proposal): Promise<void> {
    await this.#store.update(sessionId, (known = EMPTY) => {
      const isKnown = [...known.answered, ...known.open.map(({ reviewId }) => reviewId)].includes(added.reviewId);
      return isKnown ? known : { ...known, open: [...known.open, { createdAt: Date.now(), ...added }] };
    });
  }

  /** Imported candidates make one offer for each project. */
  async adopt(text: string, project: string, source: Memory['source']): Promise<void> {
    await this.#store.update(IMPORTED_CANDIDATES, (record = EMPTY) => {
      const { open } = record;
      const known = open.find((each) => each.project === project);
      if (known?.texts.includes(text)) return record;
      const grown = {
        // A new id, so that an answer to the shorter offer cannot refuse what the person has not seen.
        reviewId: crypto.randomUUID(),
        title: '',
        project,
        texts: [...(known?.texts ?? []), text],
        sources: [...(known?.sources ?? []), source ?? null],
      };
      return { ...record, open: known ? open.map((each) => (each === known ? grown : each)) : [...open, grown] };
    });
  }

  /** The candidates in all of a session's unanswered offers. */
  count(sessionId: string): number {
    return this.#store.read(sessionId)?.open.flatMap(({ texts }) => texts).length ?? 0;
  }

  /** The oldest that is unanswered. */
  async next(sessionId: string): Promise<Offer | undefined> {
    const [first, ...others] = this.#store.read(sessionId)?.open ?? [];
    if (!first) return undefined;
    const { reviewId, title, createdAt, project, texts } = first;
    const existing = this.memories.inScope(project);
    const instructions = await instructionsOf(project, this.storage);
    const candidates = texts.map((text) => ({ text, match: matchOf(text, existing, instructions) }));
    return { reviewId, title, createdAt, following: others.length, project, candidates, existing };
  }

  /** Oldest first. */
  refusals(sessionId: string): Refusal[] {
    const { refused } = this.#store.read(sessionId) ?? EMPTY;
    return refused.map(({ reviewId, texts }) => ({ reviewId, count: texts.length }));
  }

  /** Returns the projects that the answer concerns, and how many memories were written. */
  answer({ sessionId, reviewId, chosen }: OfferAnswer): Promise<{ projects: string[]; written: number }> {
    return this.#turns.take(sessionId, async () => {
      const offered = this.#store.read(sessionId)?.open.find((each) => each.reviewId === reviewId);
      if (!offered) throw new KitError('MEMORY_ALREADY_ANSWERED', 'These candidates have already been answered.');
      const saved = await this.#write(offered, chosen);
      await this.#store.update(sessionId, ({ open, answered, refused } = EMPTY) => ({
        open: without(open, reviewId),
        answered: [...answered, reviewId],
        refused: [...without(refused, reviewId), ...(chosen.length === 0 ? [offered] : [])],
      }));
      const projects = new Set([offered.project, ...saved.map(({ project }) => project).filter(Boolean)]);
      return { projects: [...projects], written: saved.length };
    });
  }

  /** Undoes a refusal: its offer is the next again. Idempotent. */
  async restore({ sessionId, reviewId }: OfferKey): Promise<void> {
    await this.#store.update(sessionId, (known = EMPTY) => {
      if (known.open.some((each) => each.reviewId === reviewId)) return known;
      const restored = known.refused.find((each) => each.reviewId === reviewId);
      if (!restored) throw new KitError('NOT_FOUND', 'These candidates can no longer be brought back.');
      return {
        open: [restored, ...known.open],
        answered: known.answered.filter((id) => id !== reviewId),
        refused: without(known.refused, reviewId),
      };
    });
  }

  /** Makes a refusal final, and forgets its words. Idempotent. */
  async discard({ sessionId, reviewId }: OfferKey): Promise<void> {
    await this.#store.change(sessionId, (known) => known && { ...known, refused: without(known.refused, reviewId) });
  }

  async idle(): Promise<void> {
    await this.#turns.idle();
    await this.#store.idle();
  }

  /** Stores all of the chosen, or none if one is invalid. */
  async #write(offered: Proposal, chosen: ChosenMemory[]): Promise<Memory[]> {
    const { reviewId, title, sources } = offered;
    const replacedIds = new Set(chosen.map(({ replaces }) => replaces));
    const now = Date.now();
    const saved = new Map<string, Memory>();
    for (const choice of chosen) {
      const { index, text } = choice;
      const project = scopeOf(choice, offered);
      // The same words are not stored twice, so answering again after a crash adds nothing.
      const same = this.memories
        .inScope(project)
        .find((each) => each.text === text && each.project === project && !replacedIds.has(each.id));
      const source = sources ? (sources[index] ?? undefined) : { reviewId, title };
      const fresh = { id: crypto.randomUUID(), text, project, createdAt: now, source };
      saved.set(JSON.stringify([project, text]), { ...fresh, ...same, updatedAt: now });
    }
    const replaced = this.memories.inScope(offered.project).filter(({ id }) => replacedIds.has(id));
    await this.memories.write([...saved.values()], replaced);
    return [...saved.values()];
  }
}
