import type { HoldReason, ModelChoice, ModelOption } from '../contract/branches/index.js';
import type { LoggedImage } from '../sessions/log.js';
import type { Image, MessagePort } from '../sessions/ports.js';

/** Makes and starts new sessions. Every call but `fork` and `send` is idempotent. */
export interface BranchPort extends MessagePort {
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
}
