import type { SpendingSetting } from './settings.js';

export interface ObserverUsage {
  calls: number;
  /** All input tokens, cached or not. */
  input: number;
  /** The part of `input` that the provider's cache served. */
  cached: number;
  output: number;
}

export const FAILURE_KINDS = ['timeout', 'output-limit', 'daily-cap', 'unreadable-reply', 'error'] as const;

export interface ObserverFailure {
  at: number;
  kind: (typeof FAILURE_KINDS)[number];
  /** The provider's words, or the start of a reply that could not be read. Secrets are masked. */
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
