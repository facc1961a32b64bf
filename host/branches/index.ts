import type { BranchPreview, BranchTarget } from '../contract/branches/index.js';
import { KitError } from '../contract/errors.js';
import { routes } from '../contract/branches/routes.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import { isByPerson } from '../sessions/conversation.js';
import { Brancher, step } from './brancher.js';
import { cutAt, effectsOf, fixedTurns } from './cut.js';
import { branchPoints, membersOf } from './family.js';
import { Lineage } from './lineage.js';
import type { BranchPort } from './port.js';

export function createBranches({ storage, ports, sessions, changes, requireOn }: FeatureOptions): Feature {
  const lineage = new Lineage(storage);
  const brancher =
    ports.branches && new Brancher({ storage, sessions, lineage, runtime: ports.branches, agent: ports.agent });
  sessions.onBranch(async ({ childId, parentId, turn }) => {
    await lineage.record({ id: childId, parentId, turn });
    // A new branch can show in the pager of any relative.
    for (const member of membersOf(lineage.familyOf(childId))) changes.announce('branches', member);
  });

  sessions.onNotice(({ sessionId, type, turn }) => {
    // The first message may be a note of the kit's, and the person's the second.
    const [first] = turn.messages;
    if (type === 'message' && first && !isByPerson(first)) changes.announce('branches', sessionId);
  });

  /** The feature is off without its port. */
  function runtime(): BranchPort {
    requireOn();
    return ports.branches as BranchPort;
  }

  async function preview(chosen: BranchTarget): Promise<BranchPreview> {
    const port = runtime();
    const conversation = await sessions.read(chosen.sessionId);
    const { turn, message, resent, steering, dropped, goesBack, keepsImages } = cutAt(conversation, chosen);
    return {
      messageId: message.id,
      text: resent.flatMap(({ text }) => (text === '' ? [] : [text])).join('\n\n'),
      images: resent.flatMap(({ images }) => images.map(({ name }) => ({ name }))),
      uncarried: resent.flatMap(({ attachments }) => attachments),
      steering: steering.map(
        ({ text, images, attachments }) => text || [...images.map(({ name }) => name), ...attachments].join(', '),
      ),
      joinsEarlier: resent.length > 1,
      goesBack,
      keepsImages,
      laterTurns: dropped.length - 1,
      isRunning: sessions.isRunning(chosen.sessionId),
      effects: effectsOf(dropped, lineage.toldSince(chosen.sessionId, turn.number)),
      model: await step("The session's model is unknown", port.currentModel(chosen.sessionId)),
    };
  }

  const handlers: Handlers<typeof routes> = {
    async branches({ sessionId }) {
      const family = lineage.familyOf(sessionId);
      const existing = await sessions.existing(family.branches.length > 0 ? membersOf(family) : []);
      const conversation = await sessions.find(sessionId);
      return {
        points: branchPoints(family, sessionId, existing),
        fixedTurns: conversation ? fixedTurns(conversation) : [],
      };
    },
    'branches/models': async () => ({ models: await runtime().models() }),
    async 'branches/image'(query) {
      const port = runtime();
      const { resent } = cutAt(await sessions.read(query.sessionId), query);
      const image = resent.flatMap(({ images }) => images)[Number(query.index)];
      if (!image) throw new KitError('NOT_FOUND', 'The message has no such image.');
      return step(`The image ${image.name} could not be read`, port.readImage(image));
    },
    'branches/preview': preview,
    'branches/create'(wish) {
      requireOn();
      return (brancher as Brancher).create(wish);
    },
  };

  return {
    routes: serve(routes, handlers),
    async close() {
      await brancher?.idle();
      await lineage.idle();
    },
  };
}
