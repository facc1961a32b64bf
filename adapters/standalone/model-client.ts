import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { request, type Dispatcher } from 'undici';
import { messageOf } from '../../host/contract/errors.js';
import { MASK } from '../../host/observer/secrets.js';
import { assemble, decode, errorIn, eventsIn, type Completion } from './completion-stream.js';
import { completionsUrl, type Endpoint } from './endpoint.js';
import { dispatcherFor } from './model-route.js';

const ATTEMPTS = 3;
const FIRST_RETRY_MS = 500;
/** A check that has to wait longer is out of date by then. */
const MAX_RETRY_MS = 15_000;

/** How long to wait before trying again, or undefined if that is no use. */
function retryDelay({ statusCode, headers }: Dispatcher.ResponseData, attempt: number): number | undefined {
  if (attempt >= ATTEMPTS || (statusCode !== 429 && statusCode < 500)) return undefined;
  const asked = String(headers['retry-after']);
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  const delay = Number.isNaN(wait) ? FIRST_RETRY_MS * 2 ** (attempt - 1) : Math.max(wait, 0);
  return delay <= MAX_RETRY_MS ? delay : undefined;
}

/** Streams chat completions from one endpoint. */
export class ModelClient {
  readonly #url: URL;
  readonly #apiKey: string | undefined;
  readonly #dispatcher: Dispatcher;

  constructor(endpoint: Endpoint) {
    this.#url = completionsUrl(endpoint);
    this.#apiKey = endpoint.apiKey;
    this.#dispatcher = dispatcherFor(this.#url);
  }

  get host(): string {
    return this.#url.host;
  }

  async complete(body: object, signal: AbortSignal): Promise<Completion> {
    const json = JSON.stringify({ ...body, stream: true, stream_options: { include_usage: true } });
    try {
      const completion = await this.#send(json, signal);
      return { ...completion, failure: completion.failure && this.#withoutKey(completion.failure) };
    } catch (cause) {
      signal.throwIfAborted();
      // When every address of a host refuses, the error has a code and no message.
      const reason = messageOf(cause) || String((cause as { code?: unknown }).code);
      throw new Error(this.#withoutKey(`${this.host}: ${reason}`), { cause });
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  #withoutKey(message: string): string {
    return this.#apiKey ? message.replaceAll(this.#apiKey, MASK) : message;
  }

  /** A refusal is tried again. A reply that has begun is not, since it has been billed. */
  async #send(body: string, signal: AbortSignal): Promise<Completion> {
    const headers = {
      'content-type': 'application/json',
      accept: 'text/event-stream',
      ...(this.#apiKey ? { authorization: `Bearer ${this.#apiKey}` } : {}),
    };
    for (let attempt = 1; ; attempt++) {
      const response = await request(this.#url, {
        method: 'POST',
        headers,
        body,
        signal,
        dispatcher: this.#dispatcher,
      });
      const pieces = decode(response.body);
      if (response.statusCode === 200) {
        const isWhole = String(response.headers['content-type']).includes('json');
        const isPage = String(response.headers['content-type']).includes('html');
        return assemble(isWhole || isPage ? [await text(pieces)] : eventsIn(pieces));
      }
      const reason = errorIn(await text(pieces));
      const delay = retryDelay(response, attempt);
      if (delay === undefined) throw new Error(`HTTP ${response.statusCode}${reason ? `, ${reason}` : ''}`);
      await sleep(delay, undefined, { signal });
    }
  }
}
