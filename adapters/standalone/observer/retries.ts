import { setTimeout as sleep } from 'node:timers/promises';
import { errors, interceptors, type Dispatcher } from 'undici';

const ATTEMPTS = 3;
const FIRST_RETRY_MS = 500;
/** A check that has to wait longer is out of date by then. */
const MAX_RETRY_MS = 15_000;

/** How long to wait before trying again, or undefined if that is no use. */
function retryDelay(error: Error, attempt: number): number | undefined {
  // Any other failure may have come after the model began to answer, and so has been billed.
  if (!(error instanceof errors.RequestRetryError)) return undefined;
  if (attempt >= ATTEMPTS || (error.statusCode !== 429 && error.statusCode < 500)) return undefined;
  const asked = String(error.headers['retry-after']);
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  const delay = Number.isNaN(wait) ? FIRST_RETRY_MS * 2 ** (attempt - 1) : Math.max(wait, 0);
  return delay <= MAX_RETRY_MS ? delay : undefined;
}

/**
 * For one request: sends it again after a 429 or a 5xx, and hands on the last refusal as it came. undici's default
 * rule would try before a long `Retry-After` is over, and its wait cannot be aborted.
 */
export function retryingRefusals(dispatcher: Dispatcher, signal: AbortSignal): Dispatcher {
  let delay: number | undefined;
  const retry = interceptors.retry({
    throwOnError: false,
    retry(error, { state }, done) {
      delay = retryDelay(error, state.counter);
      done(delay === undefined ? error : null);
    },
  });
  // Waiting in `retry` would leave the refusal unread, and a server that hung up meanwhile would fail the call.
  const wait: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) => {
    if (delay === undefined) return dispatch(options, handler);
    sleep(delay, undefined, { signal })
      .then(() => dispatch(options, handler))
      .catch((error: unknown) => handler.onResponseError?.(undefined as never, error as Error));
    return true;
  };
  return dispatcher.compose(wait, retry);
}
