import type { Feedback, FeedbackComment } from '../../host/contract/feedback/comments.js';
import {
  entryKey,
  NOTE_ENTRY_ID,
  supersedes,
  type DraftComment,
  type DraftEntry,
} from '../../host/contract/feedback/drafts.js';
import { DraftBackup } from './draft-backup.js';
import type { DraftStorage } from './draft-storage.js';
import { newId } from './new-id.js';
import type { HostClient } from '../foundation/host-client.js';
import { Retry } from '../foundation/retry.js';

/** A deletion is remembered for a month from its date, so it must not be dated long ago. */
const OLDEST_DELETION_MS = 7 * 24 * 60 * 60 * 1000;

export interface DraftBookOptions {
  scope: string;
  storage: DraftStorage;
  /** Keeps a backup under the session id `scope`. */
  client: HostClient | undefined;
  /** Called for what arrives from storage, the host or another tab, and when {@link DraftBook.risk} changes. */
  onChange: () => void;
}

/** Where one subject's unsent feedback is. */
export interface DraftAddress {
  book: DraftBook;
  key: string;
}

export function isSameAddress(a: DraftAddress | undefined, b: DraftAddress | undefined): boolean {
  return a?.book === b?.book && a?.key === b?.key;
}

/** The latest words are only in this page, or only in this browser; or some stored ones could not be read. */
export type DraftRisk = 'pageOnly' | 'browserOnly' | 'unreadable';

/** Whether a replacement's editor holds the very passage that it is to replace. */
export function replacesNothing({ kind, text, typing, anchor, saved }: DraftComment): boolean {
  if (kind !== 'replace') return false;
  const isWholePassage = anchor.exact.length === anchor.end - anchor.start;
  return saved ? isWholePassage && typing === anchor.exact : typing === text;
}

/** A comment as it would be sent now, half-typed words included. Undefined if it says nothing. */
export function effectiveComment(comment: DraftComment): FeedbackComment | undefined {
  const { id, kind, anchor, orphaned, replyTo } = comment;
  const text = comment.typing ?? comment.text;
  const about = { id, anchor, ...(orphaned && { orphaned }), ...(replyTo && { replyTo }) };
  if (replacesNothing(comment)) return undefined;
  if (text.trim() !== '') return { ...about, kind, text };
  // Replacing a passage with nothing is asking to delete it.
  return kind === 'delete' || kind === 'replace' ? { ...about, kind: 'delete', text: '' } : undefined;
}

/** Leaves out a note that another one holds whole. */
function joinNotes(notes: readonly string[]): string {
  const distinct = [...new Set(notes)].filter(Boolean);
  return distinct.filter((note) => !distinct.some((other) => other !== note && other.startsWith(note))).join('\n\n');
}

/** One session's drafts, each under a key, kept in step with the browser's storage, other tabs and the host's backup. */
export class DraftBook {
  readonly #options: DraftBookOptions;
  readonly #entries = new Map<string, DraftEntry>();
  readonly #backup: DraftBackup | undefined;
  readonly #readRetry = new Retry();
  /** Each book writes the note under an id of its own, so notes that never saw each other both survive. */
  readonly #noteId = `${NOTE_ENTRY_ID}.${newId()}`;
  #isStorageFailing = false;
  #hasUnreadable = false;
  #isOpen = false;

  constructor(options: DraftBookOptions) {
    this.#options = options;
    this.#backup = options.client && new DraftBackup(options.client, options.scope, options.onChange);
  }

  get scope(): string {
    return this.#options.scope;
  }

  get risk(): DraftRisk | undefined {
    if (this.#isStorageFailing && (this.#backup?.isBehind ?? true)) return 'pageOnly';
    if (this.#backup?.isBehind) return 'browserOnly';
    return this.#hasUnreadable ? 'unreadable' : undefined;
  }

  /** The drafts that have a comment or a note, the last written first. */
  get keys(): string[] {
    const written = [...this.#entries.values()].filter(({ value }) => value !== null);
    return [...new Set(written.sort((a, b) => b.at - a.at).map(({ plan }) => plan))];
  }

  /** Loads, and follows other tabs until `signal` aborts. Writing goes on working after that. */
  async open(signal: AbortSignal): Promise<void> {
    const { scope, storage } = this.#options;
    const unsubscribe = storage.subscribe(scope, (entries) => this.#merge(entries));
    this.#isOpen = true;
    signal.addEventListener('abort', () => {
      this.#isOpen = false;
      unsubscribe();
      this.#readRetry.stop();
      void this.flush();
    });

    const onUnreadable = (): void => {
      this.#hasUnreadable = true;
      this.#options.onChange();
    };
    this.#merge(await storage.load(scope, onUnreadable).catch(() => []));
    await this.sync();
  }

  /** Gives the host the latest words now. */
  async flush(): Promise<void> {
    await this.#backup?.flush();
  }

  /** Takes what other browsers have left with the host, and gives the host what it lacks. */
  async sync(): Promise<void> {
    if (!this.#backup) return;
    const backedUp = await this.#backup.read();
    if (backedUp) this.#readRetry.stop();
    else if (this.#isOpen) this.#readRetry.schedule(() => this.sync());

    const arrived = this.#merge(backedUp ?? []);
    if (arrived.length > 0) void this.#store(arrived);
    const onHost = new Map(backedUp?.map((entry) => [entryKey(entry), entry]));
    const isLacking = (entry: DraftEntry): boolean => {
      const known = onHost.get(entryKey(entry));
      return known ? supersedes(entry, known) : entry.value !== null;
    };
    this.#backup.add([...this.#entries.values()].filter(isLacking));
  }

  comments(key: string): DraftComment[] {
    return this.snapshot(key).flatMap(({ value }) => (value && typeof value === 'object' ? [value] : []));
  }

  comment(key: string, id: string): DraftComment | undefined {
    const value = this.#entries.get(entryKey({ plan: key, id }))?.value;
    return value && typeof value === 'object' ? value : undefined;
  }

  /** The overall note. Notes that were written apart are joined, the earlier first. */
  note(key: string): string {
    return joinNotes(this.noteEntries(key).map(({ value }) => value as string));
  }

  noteEntries(key: string): DraftEntry[] {
    return this.snapshot(key)
      .filter(({ value }) => typeof value === 'string')
      .sort((a, b) => a.at - b.at);
  }

  feedback(key: string): Feedback {
    const comments = this.comments(key).flatMap((comment) => effectiveComment(comment) ?? []);
    return { comments: comments.sort((a, b) => a.anchor.start - b.anchor.start), note: this.note(key) };
  }

  /** A draft's entries as they are now. */
  snapshot(key: string): DraftEntry[] {
    return [...this.#entries.values()].filter((entry) => entry.plan === key && entry.value !== null);
  }

  write(key: string, id: string, value: DraftEntry['value']): void {
    // Later than the version it replaces, even if that came from a device whose clock runs ahead.
    const at = Math.max(Date.now(), (this.#entries.get(entryKey({ plan: key, id }))?.at ?? 0) + 1);
    this.#put({ plan: key, id, value, at });
  }

  /** Replaces the note as it reads now. */
  writeNote(key: string, note: string): void {
    const others = this.noteEntries(key).filter(({ id }) => id !== this.#noteId);
    this.write(key, this.#noteId, note === '' ? null : note);
    this.#retire(others);
  }

  /** Takes over entries from another draft or book. Overall notes are joined. */
  adopt(key: string, entries: readonly DraftEntry[]): void {
    for (const { id, value } of entries) {
      if (typeof value === 'string') this.writeNote(key, joinNotes([this.note(key), value]));
      else this.write(key, id, value);
    }
  }

  /** Deletes what a snapshot held. Whatever was written since, in any tab or browser, stays. */
  clear(snapshot: readonly DraftEntry[]): void {
    this.#retire(snapshot.filter((entry) => this.#entries.get(entryKey(entry))?.at === entry.at));
    void this.flush();
  }

  /** Dates each deletion just after the version it deletes, so that a later edit which has yet to arrive outlives it. */
  #retire(entries: readonly DraftEntry[]): void {
    for (const entry of entries)
      this.#put({ ...entry, value: null, at: Math.max(entry.at + 1, Date.now() - OLDEST_DELETION_MS) });
  }

  #put(entry: DraftEntry): void {
    this.#entries.set(entryKey(entry), entry);
    void this.#store([entry]);
    this.#backup?.add([entry]);
  }

  #merge(entries: readonly DraftEntry[]): DraftEntry[] {
    const newer = entries.filter((entry) => supersedes(entry, this.#entries.get(entryKey(entry))));
    // A page's storage may hand out proxies, and an event that held a part of one could not be cloned.
    for (const entry of JSON.parse(JSON.stringify(newer)) as DraftEntry[]) this.#entries.set(entryKey(entry), entry);
    if (newer.length > 0) this.#options.onChange();
    return newer;
  }

  async #store(entries: readonly DraftEntry[]): Promise<void> {
    const { storage, scope, onChange } = this.#options;
    const isFailing = await storage.save(scope, entries).then(
      () => false,
      () => true,
    );
    if (isFailing === this.#isStorageFailing) return;
    this.#isStorageFailing = isFailing;
    onChange();
  }
}
