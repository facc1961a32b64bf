import * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { MAX_FEEDBACK_BYTES } from '../contract/limits.js';
import {
  MAX_MEMORY_LENGTH,
  overviewOf,
  withinBudget,
  type Memory,
  type MemoryOverview,
  type Offer,
} from '../contract/memory/index.js';
import type { Review } from '../contract/reviews/index.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { identifier } from '../contract/schemas.js';
import { getRoute, postRoute } from '../http/route.js';
import { Memories, memorySource } from './memories.js';
import { memoryNote } from './memory-note.js';
import { Offers, type Proposal } from './offers.js';

export interface MemoryFeature extends Feature {
  offer(sessionId: string, proposal: Proposal): Promise<void>;
  /** Offers something that another plugin remembered without asking. */
  adoptCandidate: (text: string, source: Review | undefined) => Promise<void>;
}

const text = v.pipe(
  v.string(),
  v.trim(),
  v.nonEmpty('must not be empty'),
  v.maxLength(MAX_MEMORY_LENGTH, `is over ${MAX_MEMORY_LENGTH} characters`),
);
const project = v.pipe(v.string(), v.maxLength(4096, 'is over 4096 characters'));
const whole = v.pipe(v.number(), v.safeInteger('must be a whole number'), v.minValue(0, 'must not be negative'));
const offerKey = v.strictObject({ sessionId: identifier, reviewId: identifier });
const chosenMemory = v.strictObject({
  index: whole,
  text,
  isEverywhere: v.boolean(),
  project: v.optional(project),
  replaces: v.optional(identifier),
});
const answer = v.strictObject({ ...offerKey.entries, chosen: v.array(chosenMemory) });
const deleted = v.strictObject({
  id: identifier,
  text,
  project,
  createdAt: whole,
  updatedAt: whole,
  source: v.optional(memorySource),
});

/** Only these routes write a memory, and no tool leads to them, so only the person does. */
export function createMemory(
  { storage, ports, sessions, changes, isOn, requireOn }: FeatureOptions,
  budget: number,
): MemoryFeature {
  const memories = new Memories(storage);
  const offers = new Offers(storage, memories);

  function announce(): void {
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
    await memories.write(...change).finally(announce);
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

  const routes = [
    getRoute('memory-candidates', v.object({ sessionId: identifier }), async ({ sessionId }) => ({
      offer: await nextOffer(sessionId),
      waiting: offers.count(sessionId),
      refusals: offers.refusals(sessionId),
    })),
    postRoute(
      'memory-candidates/answer',
      answer,
      async (given) => {
        requireOn();
        const answered = await offers.answer(given).finally(announce);
        return { written: answered.written, leftOut: leftOutIn(answered.projects) };
      },
      MAX_FEEDBACK_BYTES,
    ),
    postRoute('memory-candidates/restore', offerKey, async (key) => {
      await offers.restore(key).finally(announce);
      return {};
    }),
    postRoute('memory-candidates/discard', offerKey, async (key) => {
      await offers.discard(key).finally(announce);
      return {};
    }),
    getRoute('memories', v.object({}), overview),
    postRoute(
      'memories/save',
      v.strictObject({ id: v.optional(identifier), text, project }),
      async ({ id, ...fields }) => {
        const known = id === undefined ? [] : await versionsOf(id);
        const now = Date.now();
        const saved = { id: crypto.randomUUID(), createdAt: now, ...known[0], ...fields, updatedAt: now };
        return write(
          [saved],
          known.filter((each) => each.project !== saved.project),
        );
      },
    ),
    postRoute('memories/delete', v.strictObject({ id: identifier }), async ({ id }) => write([], await versionsOf(id))),
    postRoute('memories/restore', deleted, (memory) => write([memory])),
  ];

  return {
    routes,
    offer: (sessionId, proposal) => offers.add(sessionId, proposal).then(announce),
    adoptCandidate: (words, review) =>
      offers.adopt(words, review?.project ?? '', review && { reviewId: review.id, title: review.title }).then(announce),
    async close() {
      stopInforming?.();
      await offers.idle();
      await memories.idle();
    },
  };
}
