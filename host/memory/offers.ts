import * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { IMPORTED_CANDIDATES } from '../contract/imports.js';
import type { Memory, Offer, OfferAnswer } from '../contract/memory.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { instructionsOf, matchOf } from './likeness.js';
import { memorySource, type Memories } from './memories.js';

const proposal = v.object({
  reviewId: v.string(),
  title: v.string(),
  project: v.string(),
  texts: v.array(v.string()),
  /** For imported candidates, which come from many reviews or from none: the review of each text. */
  sources: v.optional(v.array(v.nullable(memorySource))),
});
/** `answered` is what makes a refusal final. */
const sessionRecord = v.object({ open: v.array(proposal), answered: v.array(v.string()) });
export type Proposal = v.InferOutput<typeof proposal>;

/** Candidates that await the person's answer, by session. None is a memory, or reaches any agent, until it is chosen. */
export class Offers {
  readonly #store: RecordStore<v.InferOutput<typeof sessionRecord>>;
  readonly #turns = new Turns();

  constructor(
    storage: Storage,
    private readonly memories: Memories,
  ) {
    this.#store = new RecordStore(storage, {
      name: 'memory-candidates',
      version: 1,
      schema: sessionRecord,
      session: 'id',
    });
  }

  async add(sessionId: string, added: Proposal): Promise<void> {
    await this.#store.update(sessionId, (known = { open: [], answered: [] }) => {
      const isKnown = [...known.answered, ...known.open.map(({ reviewId }) => reviewId)].includes(added.reviewId);
      return isKnown ? known : { ...known, open: [...known.open, added] };
    });
  }

  /** Imported candidates make one offer for each project. */
  async adopt(text: string, project: string, source: Memory['source']): Promise<void> {
    await this.#store.update(IMPORTED_CANDIDATES, ({ open, answered } = { open: [], answered: [] }) => {
      const known = open.find((each) => each.project === project);
      if (known?.texts.includes(text)) return { open, answered };
      const grown = {
        // A new id, so that an answer to the shorter offer cannot refuse what the person has not seen.
        reviewId: crypto.randomUUID(),
        title: '',
        project,
        texts: [...(known?.texts ?? []), text],
        sources: [...(known?.sources ?? []), source ?? null],
      };
      return { open: known ? open.map((each) => (each === known ? grown : each)) : [...open, grown], answered };
    });
  }

  /** The candidates in all of a session's unanswered offers. */
  count(sessionId: string): number {
    return this.#store.read(sessionId)?.open.flatMap(({ texts }) => texts).length ?? 0;
  }

  /** The oldest that is unanswered. */
  async next(sessionId: string): Promise<Offer | undefined> {
    const [first] = this.#store.read(sessionId)?.open ?? [];
    if (!first) return undefined;
    const { reviewId, project, texts } = first;
    const [existing, instructions] = [this.memories.inScope(project), await instructionsOf(project)];
    const candidates = texts.map((text) => ({ text, match: matchOf(text, existing, instructions) }));
    return { reviewId, project, candidates, existing };
  }

  /** Returns the offer's project, and how many memories were written. */
  answer({ sessionId, reviewId, chosen }: OfferAnswer): Promise<{ project: string; written: number }> {
    return this.#turns.take(sessionId, async () => {
      const open = this.#store.read(sessionId)?.open.find((each) => each.reviewId === reviewId);
      if (!open) throw new KitError('MEMORY_ALREADY_ANSWERED', 'These candidates have already been answered.');
      const existing = this.memories.inScope(open.project);
      const replaced = existing.filter(({ id }) => chosen.some(({ replaces }) => replaces === id));
      const now = Date.now();
      const saved = new Map<string, Memory>();
      for (const { index, text, isEverywhere } of chosen) {
        if (index >= open.texts.length)
          throw new KitError('INVALID_INPUT', `Invalid request: there is no candidate ${index}.`);
        const project = isEverywhere ? '' : open.project;
        // The same words are not stored twice, so answering again after a crash adds nothing.
        const same = existing.find(
          (each) => each.text === text && each.project === project && !replaced.includes(each),
        );
        const source = open.sources ? (open.sources[index] ?? undefined) : { reviewId, title: open.title };
        saved.set(JSON.stringify([project, text]), {
          id: crypto.randomUUID(),
          text,
          project,
          createdAt: now,
          source,
          ...same,
          updatedAt: now,
        });
      }
      await this.memories.write([...saved.values()], replaced);
      await this.#store.update(sessionId, (known = { open: [], answered: [] }) => ({
        open: known.open.filter((each) => each.reviewId !== reviewId),
        answered: [...known.answered, reviewId],
      }));
      return { project: open.project, written: saved.size };
    });
  }

  async idle(): Promise<void> {
    await this.#turns.idle();
    await this.#store.idle();
  }
}
