/*
 * A closing page takes its unfinished transactions with it, so their rows go to `localStorage`, which is synchronous.
 * Each row names its own format.
 */

export interface Batch {
  scope: string;
  entries: readonly unknown[];
}

const PREFIX = 'dsh-review-kit/drafts-v1/';
const unwritten = new Set<Batch>();

function stashUnwritten(): void {
  try {
    if (unwritten.size > 0) localStorage.setItem(`${PREFIX}${Math.random()}`, JSON.stringify([...unwritten]));
  } catch {
    // The host's backup is then the only copy.
  }
}

/** Stashes the batch if the page closes before `writing` ends. */
export async function stashWhile(batch: Batch, writing: Promise<unknown>): Promise<void> {
  unwritten.add(batch);
  addEventListener('pagehide', stashUnwritten);
  try {
    await writing;
  } finally {
    unwritten.delete(batch);
    if (unwritten.size === 0) removeEventListener('pagehide', stashUnwritten);
  }
}

/** What is not a list of batches may be a later release's, and is left alone. */
function stashes(): { key: string; items: unknown[] }[] {
  const read = (key: string): unknown => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? 'null');
    } catch {
      return undefined;
    }
  };
  try {
    return Object.keys(localStorage).flatMap((key) => {
      const items = key.startsWith(PREFIX) && read(key);
      return Array.isArray(items) ? [{ key, items: items as unknown[] }] : [];
    });
  } catch {
    // The browser refuses `localStorage`, so nothing was stashed.
    return [];
  }
}

function isBatchOf(scope: string, item: unknown): item is Batch {
  const batch = item as Partial<Batch> | null;
  return batch?.scope === scope && Array.isArray(batch.entries);
}

export function stashedRows(scope: string): unknown[] {
  return stashes().flatMap(({ items }) => items.flatMap((item) => (isBatchOf(scope, item) ? item.entries : [])));
}

/** Removes those of a scope's stashed rows that `isDone` picks. */
export function unstash(scope: string, isDone: (row: unknown) => boolean): void {
  for (const { key, items } of stashes()) {
    if (!items.some((item) => isBatchOf(scope, item) && item.entries.some(isDone))) continue;
    const rest = items.flatMap((item) => {
      if (!isBatchOf(scope, item)) return [item];
      const entries = item.entries.filter((row) => !isDone(row));
      return entries.length > 0 ? [{ scope, entries }] : [];
    });
    if (rest.length > 0) localStorage.setItem(key, JSON.stringify(rest));
    else localStorage.removeItem(key);
  }
}
