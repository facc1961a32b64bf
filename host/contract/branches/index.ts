import type { RestoreChoice, RestoreTarget } from '../checkpoints/restores.js';

/** What to redo: a message of the person's or the agent's, or a whole turn. */
export interface BranchTarget {
  sessionId: string;
  messageId?: string | undefined;
  /** Counted from 1. Used when there is no `messageId`. */
  turn?: number | undefined;
}

/** What a session has started that goes on by itself. */
export interface OngoingWork {
  subagents: number;
  /** The labels of its jobs, such as a command that serves a site. */
  jobs: string[];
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

/** What turns did outside the conversation. A branch undoes only the files that are restored with it. */
export interface SideEffects {
  files: string[];
  commands: number;
  /** Other tools that were used and can change things. */
  tools: string[];
}

/** What a branch leaves behind, which depends on where it starts. */
export interface LeftBehind {
  /** What the person typed later in the same turn. It is not sent again. */
  steering: string[];
  /** Turns after the one replaced. */
  laterTurns: number;
  effects: SideEffects;
  /** Present while checkpoints are on. `uncovered` holds those of `effects.files` that no restore can bring back. */
  restore?: { target: RestoreTarget; uncovered: string[] } | undefined;
}

/** The person's answer to one of the agent's questions. */
export interface GivenAnswer {
  question: string;
  /** The options chosen, and any words of their own. */
  answers: string[];
  /** It is feedback on a plan. */
  isOnPlan?: boolean | undefined;
}

/** What a branch would send and leave behind. */
export interface BranchPreview extends LeftBehind {
  /** The person's message that the branch replaces. */
  messageId: string;
  /** As it would be typed in the composer, so with any command. */
  text: string;
  /** The message is a command whose input was not logged, so `text` lacks it. */
  lacksInput?: boolean | undefined;
  /** `url` gives a thumbnail where there is no host to read one from. */
  images: { name: string; url?: string }[];
  /** Attachments that cannot be sent again, by name. */
  uncarried: string[];
  /** The message steered a running turn, so `text` starts with what the person typed before it in that turn. */
  joinsEarlier: boolean;
  /** The person did not start the chosen turn, so this is the last message that they did type. */
  goesBack: boolean;
  /** An earlier turn holds an image, which another model must be able to read. */
  keepsImages?: boolean | undefined;
  /** The source is still working, and will go on. */
  isRunning: boolean;
  background?: OngoingWork | undefined;
  /** What the person answered in the turn. */
  answers?: GivenAnswer[] | undefined;
  /** The turn holds an approved plan, and the branch can start there instead. */
  approval?: (LeftBehind & { seq: number }) | undefined;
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
  /** Tells the agent the preview's `answers`. */
  carriesAnswers?: boolean | undefined;
  /** The `seq` of the preview's `approval`, to start there. `text` is then a new instruction, and may be empty. */
  approval?: number | undefined;
  /** The files to restore first, from a preview of the `restore.target` of the chosen start. By default, none. */
  restore?: RestoreChoice | undefined;
}

/** What the branch could not be given, or why its command could not run, so that its message was not sent. */
export type HoldReason =
  'permissions' | 'plan-mode' | 'directory' | 'composer-command' | 'missing-command' | 'failed-command';

export interface BranchResult {
  sessionId: string;
  held?: HoldReason | undefined;
  /** The runtime's own words on why it is held. */
  detail?: string | undefined;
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
