import { KitError } from '../contract/errors.js';
import { IMPORTED_CANDIDATES, type Memory, type OfferKey, type Refusal } from '../contract/memory/index.js';
import type { RecordStore } from '../storage/record-store.js';
import { EMPTY, without, type Proposal, type SessionRecord } from './session-record.js';

/** What is left of a proposal without the texts of one review. */
function withoutReview(proposal: Proposal, reviewId: string): Proposal | undefined {
  const isKept = (_: unknown, index: number): boolean =>
    (proposal.sources?.[index]?.reviewId ?? proposal.reviewId) !== reviewId;
  const texts = proposal.texts.filter(isKept);
  if (texts.length === proposal.texts.length) return proposal;
  if (texts.length === 0) return undefined;
  // A new id, since an answer names candidates by their places.
  return { ...proposal, reviewId: crypto.randomUUID(), texts, sources: proposal.sources?.filter(isKept) };
}

/** Candidates that await the person's answer, by session. None is a memory, or reaches any agent, until it is chosen. */
export class Offers {
  constructor(private readonly records: RecordStore<SessionRecord>) {}

  /** Unanswered, oldest first. */
  open(sessionId: string): Proposal[] {
    return this.records.read(sessionId)?.open ?? [];
  }

  async add(sessionId: string, added: Proposal): Promise<void> {
    await this.records.update(sessionId, (known = EMPTY) => {
      const isKnown = [...known.answered, ...known.open.map(({ reviewId }) => reviewId)].includes(added.reviewId);
      return isKnown ? known : { ...known, open: [...known.open, { createdAt: Date.now(), ...added }] };
    });
  }

  /** Offers those of the agent's texts that are not waiting already. Refuses if over `limit` would then be. */
  async propose(sessionId: string, project: string, proposed: string[], limit: number): Promise<void> {
    await this.records.update(sessionId, (known = EMPTY) => {
      const waiting = new Set(known.open.flatMap(({ texts }) => texts));
      const texts = proposed.filter((text) => !waiting.has(text));
      if (texts.length === 0) return known;
      if (waiting.size + texts.length > limit) {
        const message = `Nothing was proposed: at most ${limit} items can await the user, and ${waiting.size} do.`;
        throw new KitError('INVALID_INPUT', message);
      }
      const added = {
        reviewId: crypto.randomUUID(),
        title: '',
        createdAt: Date.now(),
        project,
        texts,
        isProposed: true,
      };
      return { ...known, open: [...known.open, added] };
    });
  }

  /** Imported candidates make one offer for each project. */
  async adopt(text: string, project: string, source: Memory['source']): Promise<void> {
    await this.records.update(IMPORTED_CANDIDATES, (record = EMPTY) => {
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

  /** Oldest first. */
  refusals(sessionId: string): Refusal[] {
    const { refused } = this.records.read(sessionId) ?? EMPTY;
    return refused.map(({ reviewId, texts }) => ({ reviewId, count: texts.length }));
  }

  /** Undoes a refusal: its offer is the next again. Idempotent. */
  async restore({ sessionId, reviewId }: OfferKey): Promise<void> {
    await this.records.update(sessionId, (known = EMPTY) => {
      if (known.open.some((each) => each.reviewId === reviewId)) return known;
      const restored = known.refused.find((each) => each.reviewId === reviewId);
      if (!restored)
        throw new KitError('NOT_FOUND', 'These candidates can no longer be brought back.', {
          params: { reason: 'candidates-gone' },
        });
      return {
        ...known,
        open: [restored, ...known.open],
        answered: known.answered.filter((id) => id !== reviewId),
        refused: without(known.refused, reviewId),
      };
    });
  }

  /** Makes a refusal final, with the writings before it, and forgets its words. Idempotent. */
  async discard({ sessionId, reviewId }: OfferKey): Promise<void> {
    await this.records.change(sessionId, (known) => {
      const refusedAt = known?.refused.find((each) => each.reviewId === reviewId)?.refusedAt ?? 0;
      const written = known?.written.filter(({ at }) => at >= refusedAt) ?? [];
      return known && { ...known, refused: without(known.refused, reviewId), written };
    });
  }

  /** Forgets a review's candidates among a session's, whatever became of them. The memories that were written stay. */
  async withdraw({ sessionId, reviewId }: OfferKey): Promise<void> {
    if (!JSON.stringify(this.records.read(sessionId) ?? null).includes(reviewId)) return;
    await this.records.update(sessionId, ({ open, answered, refused, written } = EMPTY) => ({
      open: open.flatMap((each) => withoutReview(each, reviewId) ?? []),
      answered: answered.filter((id) => id !== reviewId),
      refused: refused.flatMap((each) => withoutReview(each, reviewId) ?? []),
      written: written.map((each) => ({ ...each, offered: each.offered && withoutReview(each.offered, reviewId) })),
    }));
  }
}
