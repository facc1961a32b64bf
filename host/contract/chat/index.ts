import type { Answer } from '../answer.js';
import type { PlanQuestion } from '../plans/question.js';

/** One question of a call of `ask_user_question`. */
export interface ChatQuestion {
  id: string;
  question: string;
  header?: string | undefined;
  options?: { label: string; description?: string | undefined }[] | undefined;
  /** Several options may be chosen. */
  multiSelect?: boolean | undefined;
}

/** A call of `ask_user_question` on which the agent is waiting. */
export interface OpenAsk {
  /** Names this one wait. The model's ids of calls can repeat. */
  id: string;
  callId: string;
  questions: ChatQuestion[];
  /** Present if the call asks for a plan review: the properties of the `plan-review-panel` that answers it. */
  plan?: PlanQuestion | undefined;
}

export interface AskReply {
  sessionId: string;
  /** Of the {@link OpenAsk}. */
  id: string;
  /** A question that has none counts as skipped. */
  answers: Answer[];
}

export interface ChatTurnState {
  /** Counted from 1. A branch goes on counting from its cut. */
  number: number;
  /** `incomplete` is stopped or failed. */
  state: 'running' | 'complete' | 'incomplete';
  /** The person's message that began it. A turn that the kit began has none, and offers no Edit or Retry. */
  messageId?: string | undefined;
  /** The agent's last message in it that holds words. */
  replyId?: string | undefined;
  /** Repeated messages were dropped, and those in it could as well be another turn's. No restore or branch goes back to it. */
  isGuessed?: boolean | undefined;
}

/** What the kit knows of one of the application's messages. */
export interface ChatMessageState {
  /** What elements take as `message-id`. */
  id: string;
  /** 0 before the first turn. */
  turn: number;
  /** Present if the kit wrote the message, as it does to ask for a review: one line to show in its place. */
  summary?: string | undefined;
}

export interface ChatSessionState {
  isRunning: boolean;
  /** Changes when a turn starts, and when messages are added or dropped. */
  revision?: string | undefined;
  turns: ChatTurnState[];
  /** One for each message that `read` returned, in the same order. */
  messages: ChatMessageState[];
  /** Oldest first. */
  asks: OpenAsk[];
}
