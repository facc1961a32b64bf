import { WordedError } from '../../../../elements/foundation/failure.js';
import type { Answer } from '../../../../host/contract/answer.js';
import { refusedByDsh, throughDsh } from './refusal.js';

export interface Question {
  id: string;
  question: string;
  header?: string;
  detail?: string;
  options?: readonly { label: string }[];
  multiSelect?: boolean;
  intent?: { kind: string; approve?: string };
}

/** DSH 0.1.0 and 0.1.1. */
interface RespondingRequest {
  key: string;
  sessionId: string;
  payload: { questions: readonly Question[] };
  respond(result: object): Promise<{ accepted: boolean; reason?: string }>;
}

/** Later releases: with `cancel` at first, then with `dismiss` and a clock. */
interface AnsweringRequest {
  key: string;
  sessionId: string;
  questions: readonly Question[];
  /** The recorded answers, on a read-only replay. */
  review?: unknown;
  answer(reply: { answers: Answer[] }): Promise<void>;
  cancel?(): Promise<void>;
  dismiss?(): Promise<void>;
  /** With `hide`, `dismiss` only takes the card off the screen. */
  dismissal?: 'hide' | 'cancel';
  /** `continued` once its time has run out and the agent has gone on. */
  getSnapshot?(): { state: string };
  takeTime?(): void;
}

/** DSH's own object. Its methods use private fields, so they are always called on it. */
export type DshRequest = RespondingRequest | AnsweringRequest;

export interface ComposerOwner {
  interactions?: readonly { kind: string }[];
  pendingInteraction?: { kind: string } | null;
}

/** A waiting question, whatever shape DSH gave it. */
export interface PendingQuestion {
  questions: readonly Question[];
  /** Resolves once DSH has accepted the answer. */
  answer(answer: Answer): Promise<void>;
  close(): Promise<void>;
  stopClock(): void;
}

/** The request that DSH's own question card would show, unless it is a replay of an answered one. */
export function requestIn(owner: ComposerOwner): DshRequest | undefined {
  const interactions = owner.interactions ?? (owner.pendingInteraction ? [owner.pendingInteraction] : []);
  const request = interactions.find(({ kind }) => kind === 'question' || kind === 'plan-review') as
    DshRequest | undefined;
  return request && 'review' in request && request.review !== undefined ? undefined : request;
}

const NOT_PENDING = { en: 'The agent is no longer waiting for this answer.', zh: '智能体已不再等待这个回答。' };

function fromResponding(request: RespondingRequest): PendingQuestion {
  const respond = async (result: object): Promise<void> => {
    const { accepted, reason } = await request.respond(result);
    if (accepted) return;
    throw reason === 'not-pending'
      ? new WordedError(NOT_PENDING)
      : new Error(`DSH refused it (${reason ?? 'no reason given'}).`);
  };
  return {
    questions: request.payload.questions,
    answer: (answer) =>
      throughDsh(respond({ ok: true, value: { sessionId: request.sessionId, answer: { answers: [answer] } } })),
    close: () =>
      throughDsh(
        respond({ ok: false, error: { code: 'cancelled', message: 'The user closed the plan review.', details: {} } }),
      ),
    stopClock: () => undefined,
  };
}

/** A timed question cannot be cancelled. Skipping it is the one way to end the agent's wait with no answer. */
function closeAnswering(request: AnsweringRequest): Promise<void> {
  if (request.dismissal === 'hide' && request.getSnapshot?.().state !== 'continued')
    return request.answer({ answers: request.questions.map(({ id }) => ({ id, selected: [] })) });
  const closing = request.dismiss ? request.dismiss() : request.cancel?.();
  if (!closing) throw refusedByDsh('This DSH offers no way to close a question.');
  return closing;
}

export function toPendingQuestion(request: DshRequest): PendingQuestion {
  if ('respond' in request) return fromResponding(request);
  return {
    questions: request.questions,
    answer: async (answer) => throughDsh(request.answer({ answers: [answer] })),
    close: async () => throughDsh(closeAnswering(request)),
    stopClock: () => request.takeTime?.(),
  };
}
