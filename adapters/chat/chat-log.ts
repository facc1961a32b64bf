import { acceptsPlan, ASK_TOOL, endOf, readAsk, reviewsIn, type PlanReview } from '../../host/sessions/asking.js';
import type { Happening, LogEntry, SessionLog } from '../../host/sessions/log.js';
import type { Mark, MarkOf, Said } from './journal.js';
import { attachmentsOf, imagesOf, keyedCallsOf, textOf } from './messages.js';
import type { ChatMessage } from './types.js';

/** Finds an image again, so that the log does not hold it. */
export interface ImageHandle {
  sessionId: string;
  messageId: string;
  index: number;
}

const NO_ATTACHMENTS = { images: [], attachments: [] };

/** A session's marks and messages as the host's entries. The same marks give the same entries after a restart. */
export class ChatLog implements SessionLog {
  readonly isChildAgent = false;
  readonly entries: LogEntry[] = [];
  /** By call, the questions that have been written and have no result. */
  readonly #asking = new Map<string, PlanReview[]>();
  /** By call, the input of each question that has no result, also once its turn has ended. */
  readonly #unsettled = new Map<string, string>();

  constructor(
    private readonly sessionId: string,
    readonly project: string,
  ) {}

  /** `message` is the one that a `said` mark stands for. Returns the new entries. */
  add(mark: Mark, message?: ChatMessage): LogEntry[] {
    const added = this.#read(mark, message).map((happening) => ({ seq: mark.seq, time: mark.time, ...happening }));
    this.entries.push(...added);
    return added;
  }

  /** Call before adding a call. A question whose words the application has dropped still wants its answer. */
  recallQuestion({ callId, name, seq, time }: MarkOf<'call'>): void {
    if (name !== ASK_TOOL || this.#asking.has(callId) || this.#unsettled.has(callId)) return;
    this.#asking.set(callId, []);
    this.entries.push({ type: 'question', callId, questions: [], isPlanReview: false, seq, time });
  }

  #read(mark: Mark, message: ChatMessage | undefined): Happening[] {
    switch (mark.type) {
      case 'turn':
        return [{ type: 'turn-start', turn: mark.number }];
      case 'end': {
        const unanswered = [...this.#asking.keys()].flatMap((callId) => this.#endAsk({ callId, outcome: 'failed' }));
        return [...unanswered, { type: 'turn-end', isComplete: mark.isComplete }];
      }
      case 'said':
        return [...(message ? this.#said(mark, message) : []), ...(mark.isGuessed ? [{ type: 'guess' } as const] : [])];
      case 'heard':
        return [];
      case 'note': {
        const { id, text, summary } = mark;
        return [{ type: 'message', message: { id, author: 'kit', text, summary, ...NO_ATTACHMENTS } }];
      }
      case 'call':
        return [
          ...(mark.name === ASK_TOOL ? this.#askAgain(mark.callId) : []),
          { type: 'tool-call', callId: mark.callId, name: mark.name, effect: mark.effect },
        ];
      case 'result': {
        const { callId, outcome } = mark;
        this.#unsettled.delete(callId);
        const failure: Happening = { type: 'tool-failure', callId, didRun: outcome === 'failed' };
        return [...(outcome === 'done' ? [] : [failure]), ...this.#endAsk(mark)];
      }
      default:
        return [{ type: mark.type, messageId: mark.messageId, requestId: mark.requestId }];
    }
  }

  #said({ id, summary, origin }: Said, message: ChatMessage): Happening[] {
    if (message.role === 'assistant')
      return [{ type: 'reply', messageId: id, text: textOf(message) }, ...this.#questionsIn(message)];
    if (message.role !== 'user') return [];
    const images = imagesOf(message).map(({ name }, index) => ({
      name,
      handle: { sessionId: this.sessionId, messageId: id, index } satisfies ImageHandle,
    }));
    const sender = origin === 'application' ? 'runtime' : 'person';
    const author = summary === undefined ? sender : 'kit';
    const said = { id, text: textOf(message), images, attachments: attachmentsOf(message), summary };
    return [{ type: 'message', message: { author, mayBeInjected: origin === 'unknown', ...said } }];
  }

  #questionsIn(reply: ChatMessage): Happening[] {
    return keyedCallsOf(reply).flatMap(({ id: callId, function: called }): Happening[] => {
      return called?.name === ASK_TOOL ? [this.#ask(callId, called.arguments)] : [];
    });
  }

  #ask(callId: string, input: string): Happening {
    this.#asking.set(callId, reviewsIn(input));
    this.#unsettled.set(callId, input);
    return { type: 'question', callId, ...readAsk(input) };
  }

  /** A crash ends a turn and its questions. An application that resumes runs the same call in its next turn. */
  #askAgain(callId: string): Happening[] {
    const input = this.#unsettled.get(callId);
    return input === undefined || this.#asking.has(callId) ? [] : [this.#ask(callId, input)];
  }

  #endAsk({ callId, outcome, answers = [] }: Pick<MarkOf<'result'>, 'callId' | 'outcome' | 'answers'>): Happening[] {
    const reviews = this.#asking.get(callId);
    if (!reviews) return [];
    this.#asking.delete(callId);
    if (outcome === 'not-run') return [{ type: 'question-end', callId, end: 'not-shown', answeredIds: [] }];
    const ending = endOf(answers);
    const end: Happening = { type: 'question-end', callId, answers, ...ending };
    if (reviews.some((review) => acceptsPlan(review, answers))) return [end, { type: 'approval' }];
    return reviews.length > 0 && ending.end === 'answered' ? [end, { type: 'plan-feedback' }] : [end];
  }
}
