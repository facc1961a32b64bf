import type { AgentNote, Answer } from './contract/answer.js';
import type { HoldReason, ModelChoice, ModelOption } from './contract/branches/index.js';
import type { Diagnosis } from './contract/status.js';
import type { ObserverPort } from './observer/port.js';
import type { LogEntry, LoggedImage, SessionLog, ToolEffect } from './sessions/log.js';

/** Where plan files may be read. */
export interface WorkspacePort {
  roots(): string[];
  sessionDirectory(sessionId: string): string | undefined;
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

export interface GuardedCall {
  /** For a child agent's call, the main session that it works for, however many children lie between. */
  sessionId: string;
  isByChild?: boolean;
  callId: string;
  effect: ToolEffect;
}

/** By the id of a call that asks, the person's own answer to each of its questions, in order, where there is one. */
export type OwnAnswers = ReadonlyMap<string, (Answer | undefined)[]>;

/** Shapes what agents are told and may do. Only the guard covers child agents. The first three return a disposer. */
export interface GuidancePort {
  /** Adds a section to the system prompt, read at each step. `text` must hold nothing that a person wrote. */
  instruct(name: string, order: number, text: (sessionId: string) => string): () => void;
  /** Called before each step. A note that it returns is appended, so the cached prefix of the prompt stays. */
  keepInformed(note: (sessionId: string, memory: AgentMemory) => AgentNote | undefined): () => void;
  /** A reason refuses the call, and so does an exception. */
  guard(reason: (call: GuardedCall) => string | undefined): () => void;
  /** Names the commands and jobs of a session and its children that have begun, and so are past the guard. */
  runningWork?(sessionId: string): string[];
  /** Reports that some session's {@link runningWork} may have changed. Returns a disposer. */
  onRunningWork?(listener: () => void): () => void;
  /** Keeps a session's goal from starting further rounds, or lets one that was held go on. */
  holdGoal(sessionId: string, isHeld: boolean): void;
  /** Answers every question that the agent is waiting on: from `own`, or else with `answer`. Returns whether there was one. */
  answerOpenQuestions(sessionId: string, answer: string, own?: OwnAnswers): boolean;
  /**
   * Loads the session if need be, and has its agent act on a note: in its next step, or in a turn of its own.
   * The note becomes the message with the id given, and takes the place of one with that id that is still queued.
   */
  prompt(sessionId: string, note: AgentNote & { id: string }, when: 'next-step' | 'next-turn'): Promise<void>;
}

/** Reads conversations. */
export interface SessionPort {
  /** Synchronous, for a session that the runtime has in memory. */
  loaded(sessionId: string): SessionLog | undefined;
  /** Reads a session without loading it. Undefined if there is none. */
  stored(sessionId: string): Promise<SessionLog | undefined>;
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
  /** Reports a new fork, loaded and with no turn of its own yet. Returns a disposer. */
  onFork(listener: (parentId: string, childId: string) => void): () => void;
}

export interface Image {
  name: string;
  mediaType: string;
  /** Base64. */
  data: string;
}

export interface Prompt {
  /** Sending a prompt with this id makes {@link BranchPort.hasReceived} true. */
  requestId: string;
  text: string;
  images: Image[];
  timeZone?: string | undefined;
}

/** Makes and starts new sessions. Every call but `fork` and `send` can be repeated safely. */
export interface BranchPort {
  /**
   * Makes an idle session in the source's workspace and agent preset, and returns its id.
   * It holds the source's turns up to the one that reaches `endSeq`, or none.
   */
  fork(sourceId: string, endSeq: number | undefined): Promise<string>;
  /** Empties the child's queue and gives it the source's present permissions. Says why if it must not run. */
  prepare(childId: string, sourceId: string, inPlanMode: boolean): Promise<HoldReason | undefined>;
  rename(sessionId: string, title: string): Promise<void>;
  models(): Promise<ModelOption[]>;
  /** Rejects a model or an effort that no session could use. */
  checkModel(model: ModelChoice): Promise<void>;
  acceptsImages(model: ModelChoice): Promise<boolean>;
  currentModel(sessionId: string): Promise<ModelChoice | undefined>;
  /** Leaves the person's default model as it was. */
  selectModel(sessionId: string, model: ModelChoice): Promise<void>;
  readImage(image: LoggedImage): Promise<Image>;
  hasReceived(sessionId: string, requestId: string): Promise<boolean>;
  send(sessionId: string, prompt: Prompt): Promise<void>;
}

/** What the host needs of an agent runtime. Each port is optional, and costs only what depends on it. */
export interface Ports {
  workspaces?: WorkspacePort;
  agent?: AgentPort;
  guidance?: GuidancePort;
  sessions?: SessionPort;
  branches?: BranchPort;
  observer?: ObserverPort;
  diagnose?: () => Diagnosis;
}
