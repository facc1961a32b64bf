import { entryKey, supersedes, type DraftEntry } from '../../host/contract/feedback/drafts.js';
import type { HostClient } from '../foundation/host-client.js';
import { isFinal, Retry } from '../foundation/retry.js';

const WRITE_DELAY_MS = 400;
/** A decision waits for this read. */
const READ_TIMEOUT_MS = 5000;

/** The host's copy of one session's drafts. What fails to arrive is sent again for as long as the page lives. */
export class DraftBackup {
  readonly #waiting = new Map<string, DraftEntry>();
  readonly #retry = new Retry();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isFailing = false;

  constructor(
    private readonly host: HostClient,
    private readonly sessionId: string,
    /** Called when {@link isBehind} changes. */
    private readonly onChange: () => void,
  ) {}

  /** Whether there are words that the host has failed to take. */
  get isBehind(): boolean {
    return this.#isFailing;
  }

  /** Undefined if the host cannot tell. */
  async read(): Promise<DraftEntry[] | undefined> {
    const reading = this.host.get('drafts', { sessionId: this.sessionId }, AbortSignal.timeout(READ_TIMEOUT_MS));
    return (await reading.catch(() => undefined))?.entries;
  }

  /** Sends the entries soon, along with those that follow them closely. */
  add(entries: readonly DraftEntry[]): void {
    for (const entry of entries) {
      if (supersedes(entry, this.#waiting.get(entryKey(entry)))) this.#waiting.set(entryKey(entry), entry);
    }
    if (entries.length > 0) this.#timer ??= setTimeout(() => void this.flush(), WRITE_DELAY_MS);
  }

  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const entries = [...this.#waiting.values()];
    if (entries.length === 0) return;
    try {
      await this.host.post('drafts/save', { sessionId: this.sessionId, entries });
      for (const entry of entries) {
        if (this.#waiting.get(entryKey(entry)) === entry) this.#waiting.delete(entryKey(entry));
      }
      if (this.#waiting.size === 0) this.#retry.stop();
      this.#setFailing(false);
    } catch (error) {
      if (!isFinal(error)) this.#retry.schedule(() => this.flush());
      this.#setFailing([...this.#waiting.values()].some(({ value }) => value !== null));
    }
  }

  #setFailing(isFailing: boolean): void {
    if (isFailing === this.#isFailing) return;
    this.#isFailing = isFailing;
    this.onChange();
  }
}
