import { KitError } from '../contract/errors.js';
import { routes } from '../contract/feedback/routes.js';
import type { MessageSubjectKind } from '../contract/feedback/subjects.js';
import type { CommonOptions, Part } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import type { Conversation } from '../sessions/conversation.js';
import { AnswerDelivery } from './answer-delivery.js';
import { DraftBackups } from './draft-backups.js';
import { MessageDelivery } from './message-delivery.js';
import { MessageFollower } from './message-follower.js';
import { MessageRounds } from './message-rounds.js';
import { RoundRecorder } from './round-recorder.js';
import { Rounds } from './rounds.js';

/** What a feature needs to take feedback on a subject of its own. */
export interface FeedbackService {
  rounds: Rounds;
  answers: AnswerDelivery;
  /** The turn that took the session's last message of feedback of a kind or, while that is queued, is due to. */
  turnOfLastRound(sessionId: string, kind: MessageSubjectKind, conversation: Conversation): number | undefined;
}

/** Only sending is behind a switch, so that switching a feature off loses nobody's words. */
export function createFeedback(
  { storage, ports, sessions, changes }: CommonOptions,
  requireSending: () => void,
): Part & FeedbackService {
  const drafts = new DraftBackups(storage);
  const rounds = new Rounds(storage);
  const recorder = new RoundRecorder(storage);
  const answers = new AnswerDelivery(ports.agent, recorder);
  const onChange = (sessionId: string): void => changes.announce('feedback', sessionId);
  const sent = new MessageRounds(rounds, onChange);
  const delivery = new MessageDelivery({ sessions, sent, recorder });
  const follower = new MessageFollower({ sessions, sent, drafts, onChange });
  sessions.onNotice((notice) => follower.follow(notice));
  sessions.onBranch((notice) => rounds.recordBranch(notice));
  const stopListening = ports.agent?.onQuestionEnded((outcome) => answers.questionEnded(outcome));

  const handlers: Handlers<typeof routes> = {
    drafts: ({ sessionId }) => ({ entries: drafts.read(sessionId) }),
    async 'drafts/save'({ sessionId, entries }) {
      await drafts.save(sessionId, entries);
      return {};
    },
    'feedback/rounds': (subject) => follower.roundsOf(subject),
    'feedback/messages': async ({ sessionId }) => ({ messages: await follower.messagesIn(sessionId) }),
    async 'feedback/reply'({ sessionId, messageId }) {
      const turn = (await sessions.read(sessionId)).turnOf(messageId);
      const reply = turn?.replies.find(({ id }) => id === messageId);
      if (!reply)
        throw new KitError('NOT_FOUND', `The session has no reply ${messageId}.`, { params: { reason: 'no-reply' } });
      return { markdown: reply.text };
    },
    'feedback/snapshot': ({ revision }) => ({ snapshot: rounds.revisions.textOf(revision) }),
    async 'feedback/send'(message) {
      requireSending();
      await delivery.send(message);
      return {};
    },
  };

  return {
    rounds,
    answers,
    turnOfLastRound: (sessionId, kind, conversation) => follower.turnOfLastRound(sessionId, kind, conversation),
    routes: serve(routes, handlers),
    beforeForgetting: (sessionIds) => rounds.beforeForgetting(sessionIds),
    async close() {
      stopListening?.();
      await recorder.close();
      await follower.idle();
      await Promise.all([rounds.idle(), drafts.idle()]);
    },
  };
}
