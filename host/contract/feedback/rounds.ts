import { isEmptyFeedback, type Feedback } from './comments.js';
import type { MessageSubjectKind } from './subjects.js';

/** One version of a subject as it was shown, and the feedback sent on it. */
export interface Round {
  /** Names the text; equal texts share a revision. */
  revision: string;
  shownAt: number;
  /** What the agent wrote with this version, other than the `answer` of an earlier round. In Markdown. */
  said?: string | undefined;
  feedback?: Feedback | undefined;
  /** The option that was chosen, where the agent worded it itself. */
  label?: string | undefined;
  /** When the person answered. */
  answeredAt?: number | undefined;
  /** What the agent wrote on getting `feedback`, in Markdown. Stored for plans; other subjects have `progress`. */
  answer?: string | undefined;
  /** Set where the round's words are stored apart, as the text `revision`. `feedback` is then an empty stand-in. */
  packed?: { revision: string; comments: number; hasNote: boolean } | undefined;
  /** Names the delivery of `feedback`, so that it is recorded once. */
  decisionId?: string | undefined;
  /** Set while it is only a guess whether this round revises the one shown before it. */
  inDoubt?: boolean | undefined;
  /** Set where `feedback` went as a message from the person. */
  message?: RoundMessage | undefined;
  /** Never stored: it is read from the session's log, if that tells. */
  progress?: RoundProgress | undefined;
}

/** What finds a round's message in a session's log. */
export interface RoundMessage {
  kind: MessageSubjectKind;
  subjectId: string;
  requestId: string;
  /** The SHA-256 of its text. */
  digest: string;
  /** Set in a branch that sent the same text again, under a request of its own. */
  copyId?: string | undefined;
  /** It was withdrawn, and its comments have gone back into the draft. */
  isReturned?: boolean | undefined;
}

/** How far the agent has come with a round's message. */
export interface RoundProgress {
  /** `interrupted` is a turn that was stopped or failed. */
  state: 'queued' | 'working' | 'answered' | 'interrupted';
  /** The turn that took it or, while it is queued, is due to. */
  turn: number;
  /** The last thing that the agent said in that turn, once it is answered. */
  answer?: string | undefined;
  /** The turn was given this message as it was sent, and no other. Only then can "1." mean the first comment. */
  isSoleRequest?: boolean | undefined;
}

export interface SentRounds {
  /** Oldest first. A message that was withdrawn is no round. */
  rounds: Round[];
  /** The last message was withdrawn from the queue. */
  wasWithdrawn?: boolean | undefined;
}

/** A message in a session's log that says, character for character, what the kit sent as this feedback. */
export interface FeedbackMessage {
  messageId: string;
  kind: MessageSubjectKind;
  subjectId: string;
  feedback: Feedback;
}

export function hasFeedback({ feedback, packed }: Round): boolean {
  if (!feedback) return false;
  return packed ? packed.comments > 0 || packed.hasNote : !isEmptyFeedback(feedback);
}

/** A round as it stood at a past time, when it may not have been answered yet. */
export function roundAt(round: Round, time: number): Round {
  const { revision, shownAt, said, answeredAt = 0 } = round;
  return answeredAt > time ? { revision, shownAt, ...(said && { said }) } : round;
}
