export type NoteLanguage = 'en' | 'zh';

/** One thing that the observer thought worth saying. */
export interface Note {
  id: string;
  /** One sentence. It is also the note's topic. */
  line: string;
  tag: 'know' | 'heads-up';
  /** Markdown. */
  explanation?: string | undefined;
  /** Words that were found in the conversation. */
  evidence?: string | undefined;
  language?: NoteLanguage | undefined;
  /** If absent, the explanation serves for any language. */
  explanationLanguage?: NoteLanguage | undefined;
  shownAt: number;
  turn?: number | undefined;
  origin: 'auto' | 'manual';
}

/** `asked` offers feedback after Dismiss, and `known` offers Undo. Both close by themselves. */
export const NOTE_STAGES = ['offer', 'explaining', 'explained', 'failed', 'asked', 'known'] as const;
export type NoteStage = (typeof NOTE_STAGES)[number];

export const NOTE_ACTIONS = ['expand', 'known', 'undo', 'chat', 'dismiss', 'helpful', 'irrelevant', 'unclear'] as const;
export type NoteAction = (typeof NOTE_ACTIONS)[number];

export const FEEDBACK_MS = 20_000;

export interface NoteProgress {
  stage: NoteStage;
  wasExpanded: boolean;
}

/** The note that is open in a session. */
export interface NoteView extends NoteProgress {
  note: Note;
  /** Milliseconds from when the host answered. */
  closesIn?: number | undefined;
}

/** Where an action leads, or undefined if it is not allowed from this stage. */
export function stageAfter(
  { stage, wasExpanded }: NoteProgress,
  action: NoteAction,
  hasExplanation: boolean,
): NoteStage | 'closed' | undefined {
  const isReadable = stage === 'offer' || stage === 'explained';
  switch (action) {
    case 'expand':
      if (stage !== 'offer' && stage !== 'failed') return undefined;
      return hasExplanation ? 'explained' : 'explaining';
    case 'known':
      return isReadable ? 'known' : undefined;
    case 'undo':
      if (stage !== 'known') return undefined;
      return wasExpanded ? 'explained' : 'offer';
    case 'chat':
      return isReadable ? 'closed' : undefined;
    case 'dismiss':
      return stage === 'asked' || stage === 'known' ? undefined : 'asked';
    default:
      return stage === 'asked' && !(action === 'irrelevant' && wasExpanded) ? 'closed' : undefined;
  }
}

export interface ObserverModel {
  provider: string;
  model: string;
}

export interface ObserverSettings {
  /** `auto` follows the interface. */
  language: NoteLanguage | 'auto';
  /** Null follows each session's model. */
  model: ObserverModel | null;
  /** Model steps between checks. */
  interval: number;
  /** 0 for no limit. */
  checksPerTurn: number;
  dailyCalls: number;
  timeoutSeconds: number;
}

export const DEFAULT_OBSERVER_SETTINGS: Readonly<ObserverSettings> = {
  language: 'auto',
  model: null,
  interval: 6,
  checksPerTurn: 0,
  dailyCalls: 100,
  timeoutSeconds: 120,
};

/** The least and the greatest value of each whole-number setting. */
export const OBSERVER_RANGES = {
  interval: [1, 1000],
  checksPerTurn: [0, 1000],
  dailyCalls: [1, 100_000],
  timeoutSeconds: [1, 600],
} as const;

/** The settings that decide how much is spent, and where the conversation goes. */
export const SPENDING_SETTINGS = ['model', 'interval', 'checksPerTurn', 'dailyCalls', 'timeoutSeconds'] as const;
export type SpendingSetting = (typeof SPENDING_SETTINGS)[number];

export const TOPIC_LISTS = ['seen', 'known', 'irrelevant', 'unclear'] as const;
export type TopicList = (typeof TOPIC_LISTS)[number];
/** Each list has its oldest topic first. */
export type Topics = Record<TopicList, string[]>;

/** A note's sentence, and the project in which it came up. */
export interface ObserverTopic {
  line: string;
  /** The project's directory, or '' if it is unknown. */
  project: string;
}

export interface ObserverUsage {
  calls: number;
  /** All input tokens, cached or not. */
  input: number;
  /** The part of `input` that the provider's cache served. */
  cached: number;
  output: number;
}

export const FAILURE_KINDS = ['timeout', 'output-limit', 'daily-cap', 'error'] as const;

export interface ObserverFailure {
  at: number;
  kind: (typeof FAILURE_KINDS)[number];
  /** In the provider's words, with keys masked. */
  detail: string;
}

/** The stored records that every call depends on. */
export type ObserverRecord = 'settings' | 'usage';

/** The pauses that the person can end by accepting what stands in for a damaged record. */
export const DAMAGE_KINDS = ['settings-damaged', 'usage-damaged'] as const;
export type DamageKind = (typeof DAMAGE_KINDS)[number];

/** Why no model will be called for now. */
export type ObserverPause =
  | { kind: 'no-endpoint' | 'daily-cap' | 'usage-damaged' }
  | { kind: 'model-gone'; model: string }
  | { kind: 'settings-damaged'; lost: SpendingSetting[] }
  | { kind: 'newer-format' | 'unreadable'; records: ObserverRecord[]; detail: string };

/** What the observer has cost, and what is in its way. */
export interface ObserverAccount {
  today: ObserverUsage;
  dailyCalls: number;
  pause?: ObserverPause | undefined;
  failure?: ObserverFailure | undefined;
}

export interface ObserverSession extends ObserverAccount {
  view?: NoteView | undefined;
  isChecking: boolean;
  /** How "Check now" ended, for ten minutes. */
  outcome?: CheckOutcome | undefined;
  usage: ObserverUsage;
}

export type CheckOutcome = 'note' | 'none' | 'failed';

export interface ObserverOverview extends ObserverAccount {
  settings: ObserverSettings;
  /** The sentences of all projects. */
  topics: Topics;
  /** The same, each with its project. A host always gives it. */
  topicsByProject?: Record<TopicList, ObserverTopic[]> | undefined;
  /** Why the topics could not be read. The lists are then empty. */
  topicsError?: string | undefined;
}

/**
 * What an embedding client tells a standalone host. A new `turn` ends the one before.
 * Sessions with the same `project` share their topics. A session keeps the project of its first event.
 */
export type FeedEvent = { sessionId: string; project?: string | undefined } & (
  | { type: 'message' | 'reply'; turn: number; text: string }
  | { type: 'request'; turn: number; step: number; messages: object[]; tools?: object[] | undefined }
  | { type: 'close' }
);
