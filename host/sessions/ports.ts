import type { AgentNote, Answer } from '../contract/answer.js';
import type { LogEntry, SessionLog, ToolEffect } from './log.js';

export interface ForkKind {
  /** It runs beside its source. It inherits as a branch does, but is no other version of a turn. */
  isSide?: boolean;
}

/** Reads conversations. */
export interface SessionPort {
  /** A session's folder is a project by itself, and no part of a repository around it. */
  foldersAreProjects?: boolean;
  /** Synchronous, for a session that the runtime has in memory. */
  loaded(sessionId: string): SessionLog | undefined;
  /**
   * Reads a session without loading it. Undefined if there is none. Opening a session calls this, so it should be
   * cheap. Return the same object for as long as the log is unchanged, and the host reads it only once.
   */
  stored(sessionId: string): Promise<SessionLog | undefined>;
  /** Brings a loaded session's log up to date, where messages can be edited with no event to say so. */
  refresh?(sessionId: string): Promise<void>;
  title(sessionId: string): Promise<string | undefined>;
  isRunning(sessionId: string): boolean;
  /** Reports that an agent has stopped working, which after a stop its log may not. Returns a disposer. */
  onIdle(listener: (sessionId: string) => void): () => void;
  /** Those of the sessions that are neither deleted nor archived. */
  existing(sessionIds: string[]): Promise<string[]>;
  /** Those of the sessions that the runtime is sure it no longer has. An archived one is not among them. */
  deleted?(sessionIds: string[]): Promise<string[]>;
  /** Reports each entry of a loaded main session as it is logged. Returns a disposer. */
  onEntry(listener: (sessionId: string, entry: LogEntry) => void): () => void;
  /**
   * Reports a new fork, loaded and with no turn of its own yet. Its first step should wait for what the listener returns,
   * which never rejects. Returns a disposer.
   */
  onFork(listener: (parentId: string, childId: string, kind?: ForkKind) => Promise<void> | undefined): () => void;
}

export interface Image {
  name: string;
  mediaType: string;
  /** Base64. */
  data: string;
}

export interface Prompt {
  /** Sending a prompt with this id makes {@link MessagePort.hasReceived} true. */
  requestId: string;
  text: string;
  images: Image[];
  timeZone?: string | undefined;
}

/** Sends messages as the person's. Both calls load the session if need be. */
export interface MessagePort {
  /** True from the moment that the prompt is queued, even if it is later withdrawn. */
  hasReceived(sessionId: string, requestId: string): Promise<boolean>;
  /** Starts a turn, or queues behind the one that is running. */
  send(sessionId: string, prompt: Prompt): Promise<void>;
}

/** How a question to the person ended, as the agent saw it. */
export interface QuestionOutcome {
  sessionId: string;
  questionIds: string[];
  /** Whether the agent received this very answer. False for all answers after a dismissal or a stop. */
  received(answer: Answer): boolean;
}

export interface AgentPort {
  canTell(sessionId: string): boolean;
  /** Puts a message in front of the agent before its next step. Does not wake an idle agent. */
  tell(sessionId: string, note: AgentNote): void;
  /** Listeners run before the agent's next step, so what they `tell` it is in time. Returns a disposer. */
  onQuestionEnded(listener: (outcome: QuestionOutcome) => void): () => void;
}

/** What the agent can still see, which after compaction is less than it was told. */
export interface AgentMemory {
  /** The last note of the kit's that starts with this heading. */
  lastNote(heading: string): string | undefined;
  /** Whether some tool's result holds this text, whole. */
  hasResult(text: string): boolean;
}

export interface InformOptions {
  /** Child agents are informed too. */
  withChildAgents?: boolean;
  /**
   * Awaited before each call for a note. For a child agent, `mainSessionId` is the session that it works for, however
   * many children lie between.
   */
  prepare?: (sessionId: string, mainSessionId: string) => Promise<void>;
}

/** Shapes what agents are told. */
export interface InstructionPort {
  /** The runtime has no plan mode of its own, so the agent is told of none, and Settings shows no switch for it. */
  lacksPlanMode?: boolean;
  /**
   * Adds a section to the system prompt, read at each step. `text` must hold nothing that a person wrote.
   * An agent that lacks the tool `aboutTool` does not get the section. Returns a disposer.
   */
  instruct(name: string, order: number, text: (sessionId: string) => string, aboutTool?: string): () => void;
  /**
   * Called before each step of a main agent. A note that it returns is appended, so the cached prefix of the prompt stays.
   * Returns a disposer.
   */
  keepInformed(
    note: (sessionId: string, memory: AgentMemory) => AgentNote | undefined,
    options?: InformOptions,
  ): () => void;
  /**
   * Loads the session if need be, and has its agent act on a note: in its next step, or in a turn of its own.
   * The note becomes the message with the id given, and takes the place of one with that id that is still queued.
   */
  prompt(sessionId: string, note: AgentNote & { id: string }, when: 'next-step' | 'next-turn'): Promise<void>;
}

export interface GuardedCall {
  /** For a child agent's call, the main session that it works for, however many children lie between. */
  sessionId: string;
  isByChild?: boolean;
  callId: string;
  /** Stands for this one call in other ports, since ids can repeat. */
  identity?: object;
  effect: ToolEffect;
}

/** Shows the host each tool call before it runs, a child agent's too. A reason refuses it. Both return a disposer. */
export interface GatePort {
  /**
   * The call waits for the promise, which never rejects and settles as soon as `stop` aborts.
   * Every program is given the effect `command` here, whatever its code seems to do.
   */
  holdCalls?(wait: (call: GuardedCall, stop: AbortSignal) => Promise<string | undefined>): () => void;
  /** Asked last, after any wait or approval, with nothing between the answer and the call. */
  guard(reason: (call: GuardedCall) => string | undefined): () => void;
}
