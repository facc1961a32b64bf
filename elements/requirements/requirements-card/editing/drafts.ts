import type { RequirementList } from '../../../../host/contract/requirements/index.js';
import {
  maxLengthIn,
  type RequirementItem,
  type RequirementPart,
} from '../../../../host/contract/requirements/items.js';
import { Kept } from '../../../foundation/kept.js';

/** Words that the person has yet to save. `item` and `index` are what they saw, and where, when they began. */
export type Draft = { text: string } & (
  { action: 'add'; part: RequirementList } | { action: 'edit' | 'answer'; item: RequirementItem; index: number }
);

export const partOf = (draft: Draft): RequirementPart => (draft.action === 'add' ? draft.part : draft.item.part);

/** An item has at most one draft, and so has the end of a list. */
export const keyOf = (draft: Draft): string => (draft.action === 'add' ? draft.part : draft.item.id);

export const limitOf = (draft: Draft): number => maxLengthIn(draft.action === 'answer' ? 'answers' : partOf(draft));

export function isUntouched(draft: Draft): boolean {
  return draft.text.trim() === (draft.action === 'edit' ? draft.item.text : '');
}

function isDraft(stored: unknown): boolean {
  const { text, action, item } = { ...(stored as { text?: unknown; action?: unknown; item?: { text?: unknown } }) };
  return typeof text === 'string' && (action === 'add' || typeof item?.text === 'string');
}

/** A session's drafts. They outlive a reload, and the page's cards share them, since one beside a plan goes with it. */
export class Drafts {
  static readonly #bySession = new Map<string, Drafts>();

  /** Those of a record with no session are the caller's alone, and last as long as it holds them. */
  static of(sessionId: string): Drafts {
    if (!sessionId) return new Drafts(undefined);
    const drafts =
      Drafts.#bySession.get(sessionId) ??
      new Drafts(new Kept(`requirements-v1/${sessionId}`, (stored) => Array.isArray(stored) && stored.every(isDraft)));
    Drafts.#bySession.set(sessionId, drafts);
    return drafts;
  }

  readonly #kept: Kept<Draft[]> | undefined;
  readonly #byKey: Map<string, Draft>;
  readonly #listeners = new Set<() => void>();

  private constructor(kept: Kept<Draft[]> | undefined) {
    this.#kept = kept;
    this.#byKey = new Map(kept?.read()?.map((draft) => [keyOf(draft), draft]));
  }

  get all(): Draft[] {
    return [...this.#byKey.values()];
  }

  get(key: string): Draft | undefined {
    return this.#byKey.get(key);
  }

  set(draft: Draft): void {
    this.#byKey.set(keyOf(draft), draft);
    this.#store(keyOf(draft), isUntouched(draft) ? [] : [draft]);
  }

  delete(key: string): void {
    this.#byKey.delete(key);
    this.#store(key, []);
  }

  /** Returns a disposer. */
  watch(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Writes only this key, so that another tab's drafts stay. */
  #store(key: string, drafts: Draft[]): void {
    const stored = [...(this.#kept?.read() ?? []).filter((other) => keyOf(other) !== key), ...drafts];
    this.#kept?.write(stored.length > 0 ? stored : undefined);
    for (const listener of this.#listeners) listener();
  }
}
