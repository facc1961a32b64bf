import { LAUNCH_PARAMETER, LAUNCH_PATH } from '../../host/contract/launch.js';
import { Kept } from './kept.js';

/** Not a cookie, which every other port of this machine would be sent. */
const kept = new Kept<{ token: string }>('launch-token-v1', ({ token }) => typeof token === 'string');

/** Undefined if the code is used up, or the server is gone. */
async function redeem(code: string): Promise<string | undefined> {
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(LAUNCH_PATH, { method: 'POST', headers, body: JSON.stringify({ code }) });
    return ((await response.json()) as { token?: string }).token;
  } catch {
    return undefined;
  }
}

/**
 * The token for a page that a standalone host serves. It is in the printed address, or is traded for the one-time code in
 * the address that a browser was started with. The browser then keeps it for a reload.
 */
export async function launchToken(): Promise<string | undefined> {
  const address = new URL(location.href);
  const code = address.searchParams.get(LAUNCH_PARAMETER);
  if (code === null) return address.searchParams.get('token') ?? kept.read()?.token;

  const token = await redeem(code);
  address.searchParams.delete(LAUNCH_PARAMETER);
  if (token !== undefined) {
    kept.write({ token });
    // With storage blocked, only the tab's own address outlives a reload. No command line shows that.
    if (kept.isAtRisk) address.searchParams.set('token', token);
  }
  history.replaceState(history.state, '', address);
  return kept.read()?.token;
}
