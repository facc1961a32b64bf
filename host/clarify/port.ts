import type { Answer } from '../contract/answer.js';

/** By the id of a call that asks, the person's own answer to each of its questions, in order, where there is one. */
export type OwnAnswers = ReadonlyMap<string, (Answer | undefined)[]>;

/** Acts on an agent that is waiting for the person's answer. */
export interface ClarifyPort {
  /** Names the commands and jobs of a session and its children that have begun, and so are past the gate. */
  runningWork?(sessionId: string): string[];
  /** Reports that some session's {@link runningWork} may have changed. Returns a disposer. */
  onRunningWork?(listener: () => void): () => void;
  /** Keeps a session's goal from starting further rounds, or lets one that was held go on. */
  holdGoal(sessionId: string, isHeld: boolean): void;
  /** Answers every question that the agent is waiting on: from `own`, or else with `answer`. Returns whether there was one. */
  answerOpenQuestions(sessionId: string, answer: string, own?: OwnAnswers): boolean;
  /**
   * Answers calls that have timed out, by their ids, which closes their cards and wakes the agent. Loads the session if
   * need be. Resolves to the ids of those that now have an answer.
   */
  answerTimedOut?(sessionId: string, replies: ReadonlyMap<string, Answer[]>): Promise<string[]>;
}
