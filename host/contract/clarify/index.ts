export interface ClarifyState {
  enabled: boolean;
  /** The questions that hold the agent back. */
  waitingFor: string[];
  /** A plan review that was closed holds it back too, and has no default to go on with. */
  isWaitingOnPlan: boolean;
  /** During a wait, the commands and jobs that began before it. They cannot be held, and may still change files. */
  stillRunning: string[];
}

/** What the person has chosen or typed for one question, and not yet submitted. */
export interface BegunAnswer {
  /** The question's words. */
  question: string;
  selected: string[];
  custom: string;
}

/** The question card in one page. */
export interface QuestionCard {
  pageId: string;
  /** One for each question, in order, or none once the card is gone. Null if it was used and cannot be read. */
  answers: BegunAnswer[] | null;
}
