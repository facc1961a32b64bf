/** What to redo: a message of the person's or the agent's, or a whole turn. */
export interface BranchTarget {
  sessionId: string;
  messageId?: string | undefined;
  /** Counted from 1. Used when there is no `messageId`. */
  turn?: number | undefined;
}

export interface ModelChoice {
  provider: string;
  model: string;
  reasoningEffort?: string | undefined;
}

export interface ModelOption {
  provider: string;
  providerName: string;
  model: string;
  name: string;
  acceptsImages: boolean;
  efforts: { id: string; name: string }[];
  defaultEffort?: string | undefined;
}

/** What turns did outside the conversation. A branch undoes none of it. */
export interface SideEffects {
  files: string[];
  commands: number;
  /** Other tools that were used and can change things. */
  tools: string[];
}

/** What a branch would send and leave behind. */
export interface BranchPreview {
  /** The person's message that the branch replaces. */
  messageId: string;
  text: string;
  /** `url` gives a thumbnail where there is no host to read one from. */
  images: { name: string; url?: string }[];
  /** Attachments that cannot be sent again, by name. */
  uncarried: string[];
  /** What the person typed later in the same turn. It is not sent again. */
  steering: string[];
  /** The message steered a running turn, so `text` starts with what the person typed before it in that turn. */
  joinsEarlier: boolean;
  /** The person did not start the chosen turn, so this is the last message that they did type. */
  goesBack: boolean;
  /** An earlier turn holds an image, which another model must be able to read. */
  keepsImages?: boolean | undefined;
  /** Turns after the one replaced. */
  laterTurns: number;
  /** The source is still working, and will go on. */
  isRunning: boolean;
  effects: SideEffects;
  /** The source's current model. */
  model?: ModelChoice | undefined;
}

export interface BranchRequest {
  /** Names one wish of the person's. However often it is repeated, it makes one branch. */
  intent: string;
  sessionId: string;
  messageId: string;
  text: string;
  /** The images to keep, as indexes into the preview's. */
  images: number[];
  /** By default, the source's current model. */
  model?: ModelChoice | undefined;
}

/** What the branch could not be given, so that its message was not sent. */
export type HoldReason = 'permissions' | 'plan-mode';

export interface BranchResult {
  sessionId: string;
  held?: HoldReason | undefined;
}

/** A turn of which several sessions hold different versions, oldest first. */
export interface BranchPoint {
  turn: number;
  sessions: string[];
}

export function hasEffects({ files, commands, tools }: SideEffects): boolean {
  return files.length + commands + tools.length > 0;
}

export function isSameModel(a: ModelChoice | undefined, b: ModelChoice | undefined): boolean {
  return a?.provider === b?.provider && a?.model === b?.model && a?.reasoningEffort === b?.reasoningEffort;
}
