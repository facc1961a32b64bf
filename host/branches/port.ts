import type { OngoingWork, HoldReason, ModelChoice, ModelOption } from '../contract/branches/index.js';
import type { LoggedCommand, LoggedImage } from '../sessions/log.js';
import type { Image, MessagePort } from '../sessions/ports.js';

export interface Hold {
  held: HoldReason;
  detail?: string | undefined;
}

/** A runtime's slash commands. `replaced` is the command of the source's that is being redone, if it is one. */
export interface CommandPort {
  /** Runs the text if the composer would take it for a command. Says why if it is one that cannot run. */
  run(
    sessionId: string,
    line: { text: string; images: Image[] },
    replaced: LoggedCommand | undefined,
  ): Promise<'ran' | 'no-command' | Hold>;
  /** Whether a branch has run a command of its own that did not fail. */
  hasRun(childId: string, sourceId: string): Promise<boolean>;
}

/**
 * Makes and starts new sessions. Every call that neither forks nor sends is idempotent.
 * A runtime leaves out the optional parts that it has no use for.
 */
export interface BranchPort extends MessagePort {
  /**
   * Makes an idle session in the source's workspace and agent preset, and returns its id.
   * It holds the source's turns up to the one that reaches `endSeq`, or none, and nothing of `replaced` if that came later.
   */
  fork(sourceId: string, endSeq: number | undefined, replaced?: LoggedCommand): Promise<string>;
  /** As `fork`, up to all that the agent was given for its first step after the approval at `seq`. The turn ends there. */
  forkAtApproval?(sourceId: string, seq: number): Promise<string>;
  /** Empties the child's queue and gives it the source's present folder and permissions. Says why if it must not run. */
  prepare(
    childId: string,
    sourceId: string,
    inPlanMode: boolean,
    replaced?: LoggedCommand,
  ): Promise<HoldReason | undefined>;
  commands?: CommandPort;
  /** Starts a turn with a copy of a message that the person caused and did not type. `hasReceived` then knows it. */
  repeat?(childId: string, sourceId: string, messageId: string, requestId: string): Promise<void>;
  backgroundWork?(sessionId: string): OngoingWork;
  rename(sessionId: string, title: string): Promise<void>;
  models(): Promise<ModelOption[]>;
  /** Rejects a model or an effort that no session could use. */
  checkModel(model: ModelChoice): Promise<void>;
  acceptsImages(model: ModelChoice): Promise<boolean>;
  currentModel(sessionId: string): Promise<ModelChoice | undefined>;
  /** Leaves the person's default model as it was. */
  selectModel(sessionId: string, model: ModelChoice): Promise<void>;
  readImage(image: LoggedImage): Promise<Image>;
}
