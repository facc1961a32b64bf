import type { Feedback, PlanComment } from '../../host/contract/comments.js';
import { entryKey, NOTE_ENTRY_ID, supersedes, type DraftComment, type DraftEntry } from '../../host/contract/drafts.js';
import type { DraftStorage } from './draft-storage.js';
import type { HostClient } from './host-client.js';

const BACKUP_DELAY_MS = 400;

export interface DraftBookOptions {
  scope: string;
  storage: DraftStorage;
  /** Keeps a backup under the session id `scope`. */
  host: HostClient | undefined;
  /** Called for what arrives from storage or another tab, and when {@link DraftBook.isAtRisk} changes. */
  onChange: () => void;
}

/** A comment as it would be sent now, half-typed words included. Undefined if it says nothing yet. */
export function effectiveComment({ id, kind, text, typing, anchor, saved }: DraftComment): PlanComment | undefined {
  // Replacing a passage with nothing is asking to delete it.
  if (kind === 'replace' && typing?.trim() === '') return { id, kind: 'delete', anchor, text: '' };
  const isBlank = typing === undefined || (typing.trim() === '' && kind !== 'delete');
  if (!saved && (isBlank || (kind === 'replace' && typing === text))) return undefined;
  return { id, kind, anchor, text: isBlank ? text : typing };
}

/** One session's unsent feedback, kept in step with the browser's storage, other tabs and the host's backup. */
export class DraftBook {
  readonly #options: DraftBookOptions;
  readonly #entries = new Map<string, DraftEntry>();
  readonly #awaitingBackup = new Map<string, DraftEntry>();
  readonly #failing = { storage: false, backup: false };
  #backupTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: DraftBookOptions) {
    this.#options = options;
  }

  /** Whether the latest words are held nowhere but in this page. */
  get isAtRisk(): boolean {
    return this.#failing.storage && (this.#failing.backup || !this.#options.host);
  }

  /** The plans that have any entry. */
  get plans(): string[] {
    return [...new Set(Array.from(this.#entries.values(), (entry) => entry.plan))];
  }

  /** Loads, and follows other tabs until `signal` aborts. Writing goes on working after that. */
  async open(signal: AbortSignal, plan?: string): Promise<void> {
    const { scope, storage, host } = this.#options;
    signal.addEventListener(
      'abort',
      storage.subscribe(scope, (entries) => this.#merge(entries)),
    );
    signal.addEventListener('abort', () => void this.#backUp());
    addEventListener('pagehide', () => void this.#backUp(), { signal });

    const local = await storage.load(scope).catch(() => []);
    this.#merge(local);
    // The host may have been down when these were written.
    const written = new Set(local.filter((entry) => entry.value !== null).map((entry) => entry.plan));
    if (written.size > 0) this.#scheduleBackup(local);
    if (plan === undefined ? written.size > 0 : written.has(plan)) return;
    const backup = await host?.get('drafts', { sessionId: scope }).catch(() => undefined);
    const restored = this.#merge(backup?.entries.filter((entry) => !written.has(entry.plan)) ?? []);
    if (restored.length > 0) await this.#store(restored);
  }

  comments(plan: string): DraftComment[] {
    return [...this.#entries.values()].flatMap(({ plan: owner, value }) =>
      owner === plan && value && typeof value === 'object' ? [value] : [],
    );
  }

  comment(plan: string, id: string): DraftComment | undefined {
    const value = this.#entries.get(entryKey({ plan, id }))?.value;
    return value && typeof value === 'object' ? value : undefined;
  }

  note(plan: string): string {
    const value = this.#entries.get(entryKey({ plan, id: NOTE_ENTRY_ID }))?.value;
    return typeof value === 'string' ? value : '';
  }

  feedback(plan: string): Feedback {
    const comments = this.comments(plan).flatMap((comment) => effectiveComment(comment) ?? []);
    return { comments: comments.sort((a, b) => a.anchor.start - b.anchor.start), note: this.note(plan) };
  }

  /** A plan's entries as they are now. */
  snapshot(plan: string): DraftEntry[] {
    return [...this.#entries.values()].filter((entry) => entry.plan === plan && entry.value !== null);
  }

  write(plan: string, id: string, value: DraftEntry['value']): void {
    const key = entryKey({ plan, id });
    // Later than the version it replaces, even if that came from a device whose clock runs ahead.
    const entry = { plan, id, value, at: Math.max(Date.now(), (this.#entries.get(key)?.at ?? 0) + 1) };
    this.#entries.set(key, entry);
    void this.#store([entry]);
    this.#scheduleBackup([entry]);
  }

  /** Takes over entries from another plan or book. Two overall notes are joined. */
  adopt(plan: string, entries: readonly DraftEntry[]): void {
    for (const { id, value } of entries) {
      this.write(
        plan,
        id,
        typeof value === 'string' ? [...new Set([this.note(plan), value])].filter(Boolean).join('\n\n') : value,
      );
    }
  }

  /** Deletes what a snapshot held. Whatever was written since, in any tab, stays. */
  clear(snapshot: readonly DraftEntry[]): void {
    for (const entry of snapshot) {
      if (this.#entries.get(entryKey(entry))?.at === entry.at) this.write(entry.plan, entry.id, null);
    }
    void this.#backUp();
  }

  #merge(entries: readonly DraftEntry[]): DraftEntry[] {
    const newer = entries.filter((entry) => supersedes(entry, this.#entries.get(entryKey(entry))));
    for (const entry of newer) this.#entries.set(entryKey(entry), entry);
    if (newer.length > 0) this.#options.onChange();
    return newer;
  }

  async #attempt(place: 'storage' | 'backup', work: Promise<unknown>): Promise<boolean> {
    const succeeded = await work.then(
      () => true,
      () => false,
    );
    const wasAtRisk = this.isAtRisk;
    this.#failing[place] = !succeeded;
    if (wasAtRisk !== this.isAtRisk) this.#options.onChange();
    return succeeded;
  }

  #store(entries: readonly DraftEntry[]): Promise<boolean> {
    return this.#attempt('storage', this.#options.storage.save(this.#options.scope, entries));
  }

  #scheduleBackup(entries: readonly DraftEntry[]): void {
    if (!this.#options.host) return;
    for (const entry of entries) {
      if (supersedes(entry, this.#awaitingBackup.get(entryKey(entry))))
        this.#awaitingBackup.set(entryKey(entry), entry);
    }
    this.#backupTimer ??= setTimeout(() => void this.#backUp(), BACKUP_DELAY_MS);
  }

  /** Entries that fail to arrive stay queued, and go with the next change. */
  async #backUp(): Promise<void> {
    clearTimeout(this.#backupTimer);
    this.#backupTimer = undefined;
    const { host, scope } = this.#options;
    const entries = [...this.#awaitingBackup.values()];
    if (!host || entries.length === 0) return;
    if (!(await this.#attempt('backup', host.post('drafts/save', { sessionId: scope, entries })))) return;
    for (const entry of entries) {
      if (this.#awaitingBackup.get(entryKey(entry)) === entry) this.#awaitingBackup.delete(entryKey(entry));
    }
  }
}
