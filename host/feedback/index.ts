import { routes } from '../contract/feedback/routes.js';
import type { CommonOptions, Part } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import { AnswerDelivery } from './answer-delivery.js';
import { DraftBackups } from './draft-backups.js';
import { MessageDelivery } from './message-delivery.js';
import { RoundRecorder } from './round-recorder.js';
import { Rounds } from './rounds.js';

/** What a feature needs to take feedback on a subject of its own. */
export interface FeedbackService {
  rounds: Rounds;
  answers: AnswerDelivery;
}

/** It has no switch, so that switching a feature off loses nobody's words. */
export function createFeedback({ storage, ports, sessions, changes }: CommonOptions): Part & FeedbackService {
  const drafts = new DraftBackups(storage);
  const rounds = new Rounds(storage);
  const recorder = new RoundRecorder(storage);
  const answers = new AnswerDelivery(ports.agent, recorder);
  const onRecorded = (sessionId: string): void => changes.announce('feedback', sessionId);
  const messages = new MessageDelivery({ sessions, rounds, recorder, onRecorded });
  sessions.onBranch((notice) => rounds.recordBranch(notice));
  const stopListening = ports.agent?.onQuestionEnded((outcome) => answers.questionEnded(outcome));

  const handlers: Handlers<typeof routes> = {
    drafts: ({ sessionId }) => ({ entries: drafts.read(sessionId) }),
    async 'drafts/save'({ sessionId, entries }) {
      await drafts.save(sessionId, entries);
      return {};
    },
    'feedback/rounds': (subject) => ({ rounds: messages.roundsOf(subject) }),
    'feedback/snapshot': ({ revision }) => ({ snapshot: rounds.revisions.textOf(revision) }),
    async 'feedback/send'(message) {
      await messages.send(message);
      return {};
    },
  };

  return {
    rounds,
    answers,
    routes: serve(routes, handlers),
    beforeForgetting: (sessionIds) => rounds.beforeForgetting(sessionIds),
    async close() {
      stopListening?.();
      await recorder.close();
      await Promise.all([rounds.idle(), drafts.idle()]);
    },
  };
}
