import { entryKey, type DraftEntry } from '../../host/contract/feedback/drafts.js';
import type { DraftAddress } from './draft-book.js';

/** By draft, the versions of its entries that this page is sending or has sent. */
const outgoing = new Map<string, Set<string>>();
const listeners = new Set<() => void>();

const nameOf = ({ book, key }: DraftAddress): string => JSON.stringify([book.scope, key]);
const versionOf = (entry: DraftEntry): string => `${entryKey(entry)}@${entry.at}`;

function announce(): void {
  for (const listener of listeners) listener();
}

/**
 * Keeps a draft from being called unsent: a runtime may take the panel away before it confirms the answer.
 * Returns a function to call if it did not arrive. If it did, the mark stays, since other books hear of that late.
 */
export function markOutgoing(address: DraftAddress): () => void {
  outgoing.set(nameOf(address), new Set(address.book.snapshot(address.key).map(versionOf)));
  announce();
  return () => {
    outgoing.delete(nameOf(address));
    announce();
  };
}

/** False as soon as anything more is written in the draft. */
export function isOutgoing(address: DraftAddress): boolean {
  const versions = outgoing.get(nameOf(address));
  return versions !== undefined && address.book.snapshot(address.key).every((entry) => versions.has(versionOf(entry)));
}

/** Returns a function that stops listening. */
export function onOutgoingChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
