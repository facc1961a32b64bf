import type { Answer } from '../contract/answer.js';

export interface LoggedImage {
  name: string;
  /** Whatever the runtime needs to find the image again. */
  handle: unknown;
}

/** A command that the person typed, such as `/plan tidy up`. */
export interface LoggedCommand {
  id: string;
  name: string;
  /** What followed the name, trimmed. Undefined if the command keeps that out of the log. */
  input: string | undefined;
  seq: number;
  /** Before it ran. */
  inPlanMode: boolean;
}

/** The summary of the kit's note that says that the person pressed "Use defaults". */
export const DEFAULTS_SUMMARY = 'Use defaults';

/** A message to the agent. */
export interface LoggedMessage {
  id: string;
  /** `answer` is the person's late reply to a question. `runtime` is injected context. */
  author: 'person' | 'answer' | 'kit' | 'runtime';
  /** The runtime cannot tell the person's words from its own here, so they are no go-ahead. */
  mayBeInjected?: boolean;
  text: string;
  images: LoggedImage[];
  /** Names of attachments other than images. */
  attachments: string[];
  timeZone?: string | undefined;
  /** The command that sent it. */
  command?: LoggedCommand | undefined;
  /** Of a note of the kit's. */
  summary?: string | undefined;
}

/** What a tool call can do outside the conversation. */
export type ToolEffect = { kind: 'none' | 'command' | 'unknown' } | { kind: 'files'; paths: string[] };

/** `unanswered` is dismissed, skipped, stopped or timed out. After `failed`, nobody knows whether it was shown. */
export type QuestionEnd = 'answered' | 'unanswered' | 'failed' | 'not-shown';

export interface LoggedQuestion {
  id: string;
  text: string;
  /** Its heading and options. */
  details: string;
}

export type Happening =
  /** Logged as soon as the model has written the call, before any call of its step runs. */
  | { type: 'question'; callId: string; questions: LoggedQuestion[]; isPlanReview: boolean }
  /** A question that has timed out `staysOpen`: the agent goes on, and the person can still answer. */
  | {
      type: 'question-end';
      callId: string;
      end: QuestionEnd;
      answeredIds: string[];
      answers?: Answer[];
      staysOpen?: boolean;
    }
  /** The person approved a plan, in a review or in the runtime's own plan mode. */
  | { type: 'approval' }
  /** The person answered a plan without approving it, in a review or in the runtime's own plan mode. */
  | { type: 'plan-feedback' }
  /** The person set the agent a goal, or with no text let it go on with one. */
  | { type: 'goal'; text: string }
  | { type: 'turn-start'; turn: number }
  | { type: 'turn-end'; isComplete: boolean }
  /** Repeated messages were dropped, and those that this turn holds could as well be another's. */
  | { type: 'guess' }
  | { type: 'message'; message: LoggedMessage }
  /** `requestId` is that of the prompt which sent it. */
  | { type: 'queued' | 'withdrawn'; messageId: string; requestId?: string | undefined }
  | { type: 'reply'; messageId: string; text: string }
  | { type: 'tool-call'; callId: string; name: string; effect: ToolEffect }
  /** A call that was cut off may have done its work, and is no failure. */
  | { type: 'tool-failure'; callId: string; didRun: boolean }
  | { type: 'plan-mode'; isOn: boolean };

/** One event of a session, in terms that no runtime owns. */
export type LogEntry = Happening & { seq: number; time: number };

/** A session's whole log. While the session is loaded, the runtime returns the same object and appends to it. */
export interface SessionLog {
  isChildAgent: boolean;
  /** The directory that the session was started in, or ''. */
  project: string;
  entries: readonly LogEntry[];
}
