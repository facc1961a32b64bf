import type { NoteLanguage } from './notes.js';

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
  /** Whether a turn that changed files is checked at its end. On unless false. A host always gives it. */
  checkAtTurnEnd?: boolean;
  /** 0 for no limit. */
  checksPerTurn: number;
  dailyCalls: number;
  timeoutSeconds: number;
}

export const DEFAULT_OBSERVER_SETTINGS: Readonly<Required<ObserverSettings>> = {
  language: 'auto',
  model: null,
  interval: 6,
  checkAtTurnEnd: true,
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
export const SPENDING_SETTINGS = [
  'model',
  'interval',
  'checkAtTurnEnd',
  'checksPerTurn',
  'dailyCalls',
  'timeoutSeconds',
] as const;
export type SpendingSetting = (typeof SPENDING_SETTINGS)[number];
