import { text } from 'node:stream/consumers';
import { request, type Dispatcher } from 'undici';
import { messageOf } from '../../../host/contract/errors.js';
import { MASK } from '../../../host/observer/secrets.js';
import { assemble, errorIn, type Completion } from '../../chat/completion.js';
import { completionsUrl, type Endpoint } from './endpoint.js';
import { dispatcherFor } from './model-route.js';
import { decode, eventsIn } from './reply-stream.js';
import { retryingRefusals } from './retries.js';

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
    const limits = body as { max_tokens?: number; max_completion_tokens?: number };
    try {
      const completion = await this.#send(json, limits.max_completion_tokens ?? limits.max_tokens, signal);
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

  async #send(body: string, maxTokens: number | undefined, signal: AbortSignal): Promise<Completion> {
    const headers = {
      'content-type': 'application/json',
      accept: 'text/event-stream',
      ...(this.#apiKey ? { authorization: `Bearer ${this.#apiKey}` } : {}),
    };
    const dispatcher = retryingRefusals(this.#dispatcher, signal);
    const response = await request(this.#url, { method: 'POST', headers, body, signal, dispatcher });
    const pieces = decode(response.body);
    if (response.statusCode !== 200) {
      const reason = errorIn(await text(pieces));
      throw new Error(`HTTP ${response.statusCode}${reason ? `, ${reason}` : ''}`);
    }
    const isStream = !/json|html/.test(String(response.headers['content-type']));
    // A body that parses as one piece of JSON has arrived whole.
    return assemble(isStream ? eventsIn(pieces) : [await text(pieces), '[DONE]'], maxTokens);
  }
}
