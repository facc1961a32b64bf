import { API_PATH, type GetRoutes, type PostRoutes } from '../../host/contract/api.js';
import { KitError, messageOf, type ErrorReply } from '../../host/contract/errors.js';
import { wholeCharacterCut } from '../../host/contract/text.js';
import { nextTask } from './scheduling.js';

export interface HostClientOptions {
  /** Where the host is mounted. By default, beside the document. */
  baseUrl?: string;
  /** For a shell that has its own transport. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** A standalone host's launch token. */
  token?: string | undefined;
}

const TIMEOUT_MS = 30_000;
/** For a request that reads or writes a whole project. */
export const LONG_TIMEOUT_MS = 15 * 60_000;
/** Browsers let a request outlive its page only while the bodies of all such requests are small. */
const KEEPALIVE_LENGTH = 8000;
const LARGE_BODY_LENGTH = 500_000;

function withQuery(name: string, input: object): string {
  const fields = Object.entries(input).filter((field): field is [string, string] => field[1] !== undefined);
  return fields.length > 0 ? `${name}?${new URLSearchParams(fields).toString()}` : name;
}

/** `fetch` would encode and copy a large text in one long task. A shell's own `fetch` may only take text. */
async function toBlob(text: string): Promise<Blob> {
  const parts: Blob[] = [];
  let start = 0;
  while (start < text.length) {
    await nextTask();
    const end = wholeCharacterCut(text, Math.min(start + LARGE_BODY_LENGTH, text.length));
    parts.push(new Blob([text.slice(start, end)]));
    start = end;
  }
  return new Blob(parts);
}

/** DSH answers an unknown path with its own page and status 200, so only the envelope proves anything. */
async function readReply<Output>(response: Response): Promise<Output> {
  const reply = (await response.json().catch(() => undefined)) as
    { ok?: unknown; error?: ErrorReply['error'] } | null | undefined;
  if (reply?.ok === true) return reply as Output;
  if (reply?.ok === false && reply.error) throw new KitError(reply.error.code, reply.error.message);
  throw new KitError(
    'HOST_UNREACHABLE',
    `Something other than the review kit's host answered (HTTP ${response.status}).`,
  );
}

/** Calls the kit's host. Every failure is a {@link KitError}. */
export class HostClient {
  readonly #options: HostClientOptions;

  constructor(options: HostClientOptions = {}) {
    this.#options = options;
  }

  /** The absolute URL that the routes are under. */
  get address(): string {
    return new URL(this.#base, document.baseURI).href;
  }

  get #base(): string {
    return `${this.#options.baseUrl?.replace(/\/?$/, '/') ?? ''}${API_PATH}`;
  }

  async get<Name extends keyof GetRoutes>(
    name: Name,
    input: GetRoutes[Name]['input'],
    signal?: AbortSignal,
  ): Promise<GetRoutes[Name]['output']> {
    return readReply(await this.#send(withQuery(name, input), undefined, signal));
  }

  async post<Name extends keyof PostRoutes>(
    name: Name,
    input: PostRoutes[Name]['input'],
    timeoutMs = TIMEOUT_MS,
  ): Promise<PostRoutes[Name]['output']> {
    const text = JSON.stringify(input);
    const body = text.length > LARGE_BODY_LENGTH && !this.#options.fetch ? await toBlob(text) : text;
    return readReply(await this.#send(name, body, undefined, timeoutMs));
  }

  async file(name: 'reviews/file', input: { id: string }): Promise<Blob> {
    const response = await this.#send(withQuery(name, input));
    return response.headers.has('content-disposition') ? response.blob() : readReply(response);
  }

  #send(route: string, body?: string | Blob, signal?: AbortSignal, timeoutMs = TIMEOUT_MS): Promise<Response> {
    const { token, fetch: send = fetch } = this.#options;
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
    const timeout = AbortSignal.timeout(timeoutMs);
    const init: RequestInit = { headers, signal: signal ? AbortSignal.any([signal, timeout]) : timeout };
    if (body !== undefined) {
      headers['content-type'] = 'application/json';
      Object.assign(init, {
        method: 'POST',
        body,
        keepalive: typeof body === 'string' && body.length < KEEPALIVE_LENGTH,
      });
    }
    return send(`${this.#base}${route}`, init).catch((cause: unknown) => {
      throw new KitError('HOST_UNREACHABLE', `The review kit's host did not answer (${messageOf(cause)}).`, { cause });
    });
  }
}
