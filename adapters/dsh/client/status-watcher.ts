import type { HostClient } from '../../../elements/foundation/host-client.js';
import type { Status } from '../../../host/contract/status.js';

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 60_000;

/** Knows which features are on. Asks the host at the start, and again when any tab changes a setting. */
export class StatusWatcher {
  readonly #channel = new BroadcastChannel('dsh-review-kit/settings');
  #retry: ReturnType<typeof setTimeout> | undefined;
  #latest = 0;

  constructor(
    private readonly client: HostClient,
    private readonly onStatus: (status: Status) => void,
  ) {
    this.#channel.onmessage = () => void this.#refresh();
    void this.#refresh();
  }

  announceChange(): void {
    this.#channel.postMessage(null);
    void this.#refresh();
  }

  stop(): void {
    this.#latest++;
    clearTimeout(this.#retry);
    this.#channel.close();
  }

  async #refresh(delay = FIRST_RETRY_MS): Promise<void> {
    const attempt = ++this.#latest;
    clearTimeout(this.#retry);
    const status = await this.client.get('status', {}).catch(() => undefined);
    if (attempt !== this.#latest) return;
    if (status) this.onStatus(status);
    else this.#retry = setTimeout(() => void this.#refresh(Math.min(delay * 2, LAST_RETRY_MS)), delay);
  }
}
