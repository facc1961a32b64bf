import { KitError } from '../contract/errors.js';
import {
  IMPORTED_CANDIDATES,
  overviewOf,
  withinBudget,
  type Memory,
  type MemoryOverview,
  type Offer,
} from '../contract/memory/index.js';
import type { Review } from '../contract/reviews/index.js';
import { routes } from '../contract/memory/routes.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import { Memories } from './memories.js';
import { memoryNote } from './memory-note.js';
import { Offers } from './offers.js';

export interface MemoryFeature extends Feature {
  isOn(): boolean;
  /** Puts what a review proposed before the person. */
  offer(review: Review, texts: string[]): Promise<void>;
  /** Offers a candidate that belongs to no session. */
  adoptCandidate: (text: string, source: Review | undefined) => Promise<void>;
}

/** Only these routes write a memory, and no tool leads to them, so only the person does. */
export function createMemory(
  { storage, ports, sessions, changes, isOn, requireOn }: FeatureOptions,
  budget: number,
): MemoryFeature {
  const memories = new Memories(storage);
  const offers = new Offers(storage, memories);

  function announceOffers(sessionId: string): void {
    changes.announce('memory-candidates', sessionId);
  }

  /** Every session's candidates are shown beside the memories that they resemble or could replace. */
  function announceMemories(): void {
    changes.announce('memories');
    changes.announce('memory-candidates');
  }

  /** Newest first. A move to another project that was cut short leaves two. */
  async function versionsOf(id: string): Promise<Memory[]> {
    const found = (await memories.all()).filter((memory) => memory.id === id);
    if (found.length === 0) throw new KitError('NOT_FOUND', 'This memory has been deleted.');
    return found;
  }

  async function write(...change: Parameters<Memories['write']>): Promise<Record<string, never>> {
    await memories.write(...change).finally(announceMemories);
    return {};
  }

  async function overview(): Promise<MemoryOverview> {
    const all = await memories.all();
    return { ...overviewOf(all, budget, ports.workspaces?.roots() ?? []), hasProblems: memories.hasProblems() };
  }

  async function nextOffer(sessionId: string): Promise<Offer | null> {
    const offer = await offers.next(sessionId);
    if (!offer) return null;
    return offer.project ? offer : { ...offer, projects: (await overview()).projects };
  }

  function leftOutIn(projects: string[]): string[] {
    const leftOut = projects.flatMap((each) => withinBudget(memories.inScope(each), budget).leftOut);
    return [...new Set(leftOut.map((memory) => memory.text))];
  }

  const stopInforming = ports.guidance?.keepInformed((sessionId, seen) => {
    const applying = isOn() ? memories.inScope(sessions.loaded(sessionId)?.project ?? '') : [];
    return memoryNote(withinBudget(applying, budget).given, seen);
  });

  const handlers: Handlers<typeof routes> = {
    'memory-candidates': async ({ sessionId }) => ({
      offer: await nextOffer(sessionId),
      waiting: offers.count(sessionId),
      refusals: offers.refusals(sessionId),
    }),
    async 'memory-candidates/answer'(given) {
      requireOn();
      const announce = given.chosen.length > 0 ? announceMemories : () => announceOffers(given.sessionId);
      const answered = await offers.answer(given).finally(announce);
      return { written: answered.written, leftOut: leftOutIn(answered.projects) };
    },
    async 'memory-candidates/restore'(key) {
      await offers.restore(key).finally(() => announceOffers(key.sessionId));
      return {};
    },
    async 'memory-candidates/discard'(key) {
      await offers.discard(key).finally(() => announceOffers(key.sessionId));
      return {};
    },
    memories: overview,
    async 'memories/save'({ id, ...fields }) {
      const known = id === undefined ? [] : await versionsOf(id);
      const now = Date.now();
      const saved = { id: crypto.randomUUID(), createdAt: now, ...known[0], ...fields, updatedAt: now };
      const inOtherProjects = known.filter((each) => each.project !== saved.project);
      return write([saved], inOtherProjects);
    },
    'memories/delete': async ({ id }) => write([], await versionsOf(id)),
    'memories/restore': (memory) => write([memory]),
  };

  return {
    routes: serve(routes, handlers),
    isOn,
    offer: ({ id, sessionId, title, project }, texts) =>
      offers.add(sessionId, { reviewId: id, title, project, texts }).then(() => announceOffers(sessionId)),
    adoptCandidate: (words, review) =>
      offers
        .adopt(words, review?.project ?? '', review && { reviewId: review.id, title: review.title })
        .then(() => announceOffers(IMPORTED_CANDIDATES)),
    async close() {
      stopInforming?.();
      await offers.idle();
      await memories.idle();
    },
  };
}
