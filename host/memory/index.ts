import { IMPORTED_CANDIDATES, type Offer, type SessionMemory } from '../contract/memory/index.js';
import { routes } from '../contract/memory/routes.js';
import type { Review } from '../contract/reviews/index.js';
import type { SearchedReviews } from '../contract/reviews/searched.js';
import { isLacking } from '../contract/status.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import { rememberCommand } from './command.js';
import { informAgents } from './informer.js';
import { instructionsOf } from './instruction-files.js';
import { matchesOf } from './likeness.js';
import { MemoryList } from './list.js';
import { Memories } from './memories.js';
import { Offers } from './offers.js';
import { applyingIn, Projects, type Settled } from './projects.js';
import { searchFor } from './search.js';
import { sessionRecords, type Proposal } from './session-record.js';
import { memoryTool } from './tool.js';
import { Writings } from './writings.js';

const MAX_WAITING = 100;

export interface MemoryFeature extends Feature {
  isOn(): boolean;
  /** Puts what a review proposed before the person. */
  offer(review: Review, texts: string[]): Promise<void>;
  /** Forgets what a review proposed. The memories that the person wrote stay. */
  withdraw(review: Review): Promise<void>;
  /** Offers a candidate that belongs to no session. */
  adoptCandidate: (text: string, source: Review | undefined) => Promise<void>;
}

/** Only these routes and the command write a memory. The tool leads to neither, so only the person does. */
export function createMemory(options: FeatureOptions, budget: number, reviews: () => SearchedReviews): MemoryFeature {
  const { storage, ports, sessions, changes, isOn, whyOff, requireOn } = options;
  const workspaces = (): string[] => ports.workspaces?.roots() ?? [];
  const memories = new Memories(storage);
  const projects = new Projects({ storage, sessions, memories, budget, workspaces, onMoved: announceMemories });
  const records = sessionRecords(storage);
  const offers = new Offers(records);
  const writings = new Writings(records, memories, projects, budget);
  const list = new MemoryList(memories, projects, budget, workspaces);
  const informer = informAgents(options, memories, projects, budget);
  /** Whether the feature was on when a page last read the list. */
  let wasOn: boolean | undefined;

  /** Every session's candidates are shown beside the memories that they resemble or could replace. */
  function announceMemories(): void {
    for (const topic of ['memories', 'memories-given', 'memory-candidates'] as const) changes.announce(topic);
  }

  async function changingMemories(work: Promise<void>): Promise<Record<string, never>> {
    await work.finally(announceMemories);
    return {};
  }

  async function changingOffers(sessionId: string, work: Promise<void>): Promise<Record<string, never>> {
    await work.finally(() => changes.announce('memory-candidates', sessionId));
    return {};
  }

  async function offerOf(proposal: Proposal, following: number, settled: Settled, folder: string): Promise<Offer> {
    const { reviewId, title, createdAt, isProposed, texts } = proposal;
    const project = settled.whereabouts.ownerOf(proposal.project, createdAt);
    const existing = applyingIn(project, settled.memories);
    const isSessionInside = project !== '' && settled.whereabouts.projectOf(folder) === project;
    const instructions = await instructionsOf(isSessionInside ? folder : project, storage);
    const likenesses = await matchesOf(texts, existing, instructions);
    const candidates = texts.map((text, index) => ({ text, match: likenesses[index] }));
    const offer = { reviewId, title, createdAt, isProposed, following, project, candidates, existing };
    return project ? offer : { ...offer, projects: list.projectsIn(settled) };
  }

  /** A session that cannot be read can still have candidates. */
  async function folderOf(sessionId: string): Promise<string> {
    return (await sessions.find(sessionId).catch(() => undefined))?.project ?? '';
  }

  async function stateOf(sessionId: string): Promise<SessionMemory> {
    const open = offers.open(sessionId);
    const [first] = open;
    const folder = sessionId === IMPORTED_CANDIDATES ? '' : await folderOf(sessionId);
    const settled = await projects.settle('', [folder, first?.project ?? '']);
    const [warning] = folder ? await projects.warnings(settled, folder) : [];
    return {
      offer: first ? await offerOf(first, open.length - 1, settled, folder) : null,
      waiting: open.flatMap(({ texts }) => texts).length,
      refusals: offers.refusals(sessionId),
      receipt: writings.receipt(sessionId, settled.whereabouts.projectOf(folder), settled.memories),
      warning,
    };
  }

  const stopFollowing = changes.subscribe((topic) => {
    if (topic === 'settings' && wasOn === !isOn()) changes.announce('memories');
  });

  const handlers: Handlers<typeof routes> = {
    'memory-candidates': ({ sessionId }) => stateOf(sessionId),
    'memory-candidates/answer'(given) {
      // Storing a memory takes no port.
      if (!isLacking(whyOff())) requireOn();
      const announceOffers = (): void => changes.announce('memory-candidates', given.sessionId);
      return writings.answer(given).finally(given.chosen.length > 0 ? announceMemories : announceOffers);
    },
    'memory-candidates/restore': (key) => changingOffers(key.sessionId, offers.restore(key)),
    'memory-candidates/discard': (key) => changingOffers(key.sessionId, offers.discard(key)),
    'memory-candidates/undo': (key) => changingMemories(writings.undo(key)),
    'memory-candidates/dismiss': (key) => changingOffers(key.sessionId, writings.dismiss(key)),
    async memories() {
      wasOn = isOn();
      return { isOff: !wasOn, ...(await list.overview()) };
    },
    'memories/given': async ({ sessionId }) => ({ given: await informer.given(sessionId) }),
    'memories/save': (fields) => changingMemories(list.save(fields)),
    'memories/delete': ({ id }) => changingMemories(list.delete(id)),
    'memories/restore': (memory) => changingMemories(memories.write([memory])),
    'memories/move': ({ ids, project }) => changingMemories(list.move(ids, project)),
    'memories/acknowledge': (warning) => changingMemories(projects.acknowledge(warning)),
  };

  const tool = memoryTool(sessions, {
    isOn,
    async propose(sessionId, folder, items) {
      await changingOffers(sessionId, offers.propose(sessionId, await sessions.projectOf(folder), items, MAX_WAITING));
    },
    search: (folder, query) => searchFor(folder, query, projects, reviews()),
  });
  const command = rememberCommand({
    isOn,
    folderOf,
    remember: (...call) => writings.remember(...call).finally(announceMemories),
  });

  return {
    routes: serve(routes, handlers),
    tools: [tool],
    commands: [command],
    isOn,
    async offer({ id, sessionId, title, project }, texts) {
      await changingOffers(sessionId, offers.add(sessionId, { reviewId: id, title, project, texts }));
    },
    async withdraw(review) {
      for (const sessionId of [review.sessionId, IMPORTED_CANDIDATES])
        await changingOffers(sessionId, offers.withdraw({ sessionId, reviewId: review.id }));
    },
    async adoptCandidate(words, review) {
      const source = review && { reviewId: review.id, title: review.title };
      await changingOffers(IMPORTED_CANDIDATES, offers.adopt(words, review?.project ?? '', source));
    },
    async close() {
      informer.stop();
      stopFollowing();
      for (const part of [writings, records, memories, projects]) await part.idle();
    },
  };
}
