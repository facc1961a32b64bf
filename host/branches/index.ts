import type { BranchPreview, BranchTarget, LeftBehind } from '../contract/branches/index.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { KitError } from '../contract/errors.js';
import { routes } from '../contract/branches/routes.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import { isByPerson, type Conversation } from '../sessions/conversation.js';
import { activityOf } from './activity.js';
import { answersOf } from './answers.js';
import { Brancher } from './brancher.js';
import { commandTurns, composerText, fixedTurns } from './causes.js';
import { cutAt, startAt, type Start } from './cut.js';
import { branchPoints, membersOf, pagedFamily } from './family.js';
import { LeftoverReader } from './leftovers.js';
import type { Lineage } from './lineage.js';
import type { BranchPort } from './port.js';
import { step } from './step.js';

export function createBranches(
  { storage, ports, sessions, changes, requireOn }: FeatureOptions,
  lineage: Lineage,
  checkpoints: CheckpointService,
): Feature {
  const leftovers = new LeftoverReader({ lineage, checkpoints, workspaces: ports.workspaces });
  const brancher =
    ports.branches &&
    new Brancher({ storage, sessions, lineage, leftovers, checkpoints, runtime: ports.branches, agent: ports.agent });
  sessions.onBranch(async ({ childId, parentId, turn, isSide }) => {
    await lineage.record({ id: childId, parentId, turn, ...(isSide && { isSide }) });
    // A new branch can show in the pager of any relative.
    for (const member of membersOf(lineage.familyOf(childId))) changes.announce('branches', member);
  });

  sessions.onNotice(({ sessionId, type, turn }) => {
    // The first message may be a note of the kit's, and the person's the second.
    const [first] = turn.messages;
    if (type === 'message' && first && (first.command || !isByPerson(first))) changes.announce('branches', sessionId);
  });

  /** The feature is off without its port. */
  function runtime(): BranchPort {
    requireOn();
    return ports.branches as BranchPort;
  }

  async function leftBehind(sessionId: string, conversation: Conversation, start: Start): Promise<LeftBehind> {
    const { effects, uncovered } = await leftovers.of(sessionId, conversation, start);
    const target = { kind: 'before', sessionId, ...start.moment } as const;
    return {
      steering: start.steering.map(
        ({ text, images, attachments }) => text || [...images.map(({ name }) => name), ...attachments].join(', '),
      ),
      laterTurns: start.dropped.length - 1,
      effects,
      restore: checkpoints.isOn() ? { target, uncovered } : undefined,
    };
  }

  async function preview(chosen: BranchTarget): Promise<BranchPreview> {
    const port = runtime();
    const { sessionId } = chosen;
    const conversation = await sessions.read(sessionId);
    const cut = cutAt(conversation, chosen);
    const { message, resent, goesBack, keepsImages } = cut;
    const approval = port.forkAtApproval && cut.approval;
    return {
      messageId: message.id,
      text: composerText(conversation, resent),
      lacksInput: resent.some(({ command }) => command && command.input === undefined),
      images: resent.flatMap(({ images }) => images.map(({ name }) => ({ name }))),
      uncarried: resent.flatMap(({ attachments }) => attachments),
      joinsEarlier: resent.length > 1,
      goesBack,
      keepsImages,
      ...activityOf(sessions, port, sessionId),
      ...(await leftBehind(sessionId, conversation, cut)),
      answers: answersOf(conversation, cut, lineage.toldSince(sessionId, cut.turn.number)),
      approval: approval && {
        seq: approval.seq,
        ...(await leftBehind(sessionId, conversation, startAt(conversation, approval))),
      },
      model: await step({ reason: 'unknown-session-model' }, port.currentModel(sessionId)),
    };
  }

  const handlers: Handlers<typeof routes> = {
    async branches({ sessionId }) {
      const family = pagedFamily(lineage.familyOf(sessionId), sessionId);
      const existing = await sessions.existing(family.branches.length > 0 ? membersOf(family) : []);
      const conversation = await sessions.find(sessionId);
      return {
        points: branchPoints(family, sessionId, existing),
        fixedTurns: conversation ? fixedTurns(conversation) : [],
        commandTurns: conversation ? commandTurns(conversation) : {},
      };
    },
    'branches/models': async () => ({ models: await runtime().models() }),
    async 'branches/image'(query) {
      const port = runtime();
      const { resent } = cutAt(await sessions.read(query.sessionId), query);
      const image = resent.flatMap(({ images }) => images)[Number(query.index)];
      if (!image) throw new KitError('NOT_FOUND', 'The message has no such image.', { params: { reason: 'no-image' } });
      return step({ reason: 'unreadable-image', name: image.name }, port.readImage(image));
    },
    'branches/preview': preview,
    'branches/restored': async (intent) => ({ receipt: await brancher?.restoreOf(intent) }),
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
