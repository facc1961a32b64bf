import type { AgentNote, Answer } from './contract/answer.js';
import type { Diagnosis } from './contract/status.js';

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
  /** Puts a message in front of the agent before its next step. */
  tell(sessionId: string, note: AgentNote): void;
  /** Listeners run before the agent's next step, so what they `tell` it is in time. Returns a disposer. */
  onQuestionEnded(listener: (outcome: QuestionOutcome) => void): () => void;
}

/** What the host needs of an agent runtime. Each port is optional, and costs only what depends on it. */
export interface Ports {
  workspaces?: WorkspacePort;
  agent?: AgentPort;
  diagnose?: () => Diagnosis;
}
