import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { codeOf } from '../../../../host/storage/disk.js';
import { commandPath } from '../../page/protocol.js';
import type { BackgroundReview } from './record.js';

const REPLY_TIMEOUT_MS = 2000;

/**
 * Sends a word to a review's process, and gives whether it is there. A process id could be another program's by now,
 * but only the review takes its token.
 */
export async function signalReview({ url }: BackgroundReview, word: 'alive' | 'stop'): Promise<boolean> {
  const { origin, searchParams } = new URL(url);
  const sent = request(origin + commandPath(word), {
    method: 'POST',
    headers: { authorization: `Bearer ${searchParams.get('token') ?? ''}` },
    // The shared agent may be set to use a proxy.
    agent: false,
    signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
  });
  sent.on('error', () => undefined).end();
  try {
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    response.destroy();
    return response.statusCode === 204;
  } catch (error) {
    // A process that is slow to answer still holds its port.
    if (codeOf(error) === 'ABORT_ERR') return true;
    if (['ECONNREFUSED', 'ECONNRESET', 'EPIPE'].includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}
