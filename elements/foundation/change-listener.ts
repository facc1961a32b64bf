import type { Notice } from '../../host/contract/changes.js';
import type { HostClient } from './host-client.js';

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;

function until(signal: AbortSignal, start: (done: () => void) => void): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      signal.removeEventListener('abort', done);
      resolve();
    };
    signal.addEventListener('abort', done);
    start(done);
  });
}

/** Runs `lead` in one tab at a time. Without Web Locks, as on plain HTTP off loopback, every visible tab leads. */
async function takeTurn(
  name: string,
  signal: AbortSignal,
  lead: (mayGoOn: () => boolean) => Promise<void>,
): Promise<void> {
  const locks = navigator.locks as LockManager | undefined;
  if (locks) return locks.request(name, { signal }, () => lead(() => true));
  if (document.hidden)
    await until(signal, (done) => document.addEventListener('visibilitychange', done, { once: true }));
  return lead(() => !document.hidden);
}

/**
 * Hears of the host's changes until `signal` aborts. One tab holds a request open and tells the others,
 * because a browser allows only six connections to a host and the runtime needs them.
 * Without a cursor to go on `from`, the first notice says that everything may have changed.
 */
export async function listenForChanges(
  client: HostClient,
  listener: (notice: Notice) => void,
  signal: AbortSignal,
  from?: string,
): Promise<void> {
  const name = `dsh-review-kit/notices/${client.address}`;
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }: MessageEvent<Notice>) => listener(data);
  signal.addEventListener('abort', () => channel.close());

  let delay = FIRST_RETRY_MS;
  let known = from;
  const lead = async (mayGoOn: () => boolean): Promise<void> => {
    let after = known;
    known = undefined;
    // Other tabs may have read before that cursor.
    if (after) channel.postMessage({ topics: null, sessions: {} } satisfies Notice);
    while (mayGoOn()) {
      const { cursor, topics, sessions } = await client.get('changes', { after }, signal);
      after = cursor;
      delay = FIRST_RETRY_MS;
      channel.postMessage({ topics, sessions });
      listener({ topics, sessions });
    }
  };
  while (!signal.aborted) {
    // A tab whose requests fail gives up its turn, since another may hold a newer login.
    await takeTurn(name, signal, lead).catch(() =>
      signal.aborted ? undefined : until(signal, (done) => setTimeout(done, delay)),
    );
    delay = Math.min(delay * 2, LAST_RETRY_MS);
  }
}
