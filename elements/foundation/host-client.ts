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

/** The error in a reply's envelope, for a client of any route of the kit's. */
export function errorIn(reply: unknown, status: number): KitError {
  const { ok, error } = (reply ?? {}) as Partial<ErrorReply>;
  if (ok === false && typeof error?.code === 'string') return new KitError(error.code, error.message, error);
  const en = `Something other than the review kit's host answered (HTTP ${status}).`;
  const words = {
    en: `${en} Check the host, and any proxy before it.`,
    zh: `响应并非来自审阅工具的服务端（HTTP ${status}）。请检查服务端及其前面的代理。`,
  };
  return new KitError('HOST_UNREACHABLE', en, { words });
}

/** What a browser says of a request with no answer tells nothing more. What a shell's transport says may. */
export function noAnswer(cause: unknown): KitError {
  const detail = cause instanceof TypeError ? '' : ` (${messageOf(cause)})`;
  return new KitError('HOST_UNREACHABLE', `The review kit's host did not answer${detail}.`, { cause });
}

/** DSH answers an unknown path with its own page and status 200, so only the envelope proves anything. */
async function readReply<Output>(response: Response): Promise<Output> {
  const reply = (await response.json().catch(() => undefined)) as { ok?: unknown } | null | undefined;
  if (reply?.ok === true) return reply as Output;
  throw errorIn(reply, response.status);
}

function baseOf({ baseUrl }: HostClientOptions): string {
  return `${baseUrl?.replace(/\/?$/, '/') ?? ''}${API_PATH}`;
}

interface Sending {
  body?: string | Blob;
  signal?: AbortSignal | undefined;
  timeoutMs?: number;
}

function send(options: HostClientOptions, route: string, sending: Sending = {}): Promise<Response> {
  const { token, fetch: transport = fetch } = options;
  const { body, signal, timeoutMs = TIMEOUT_MS } = sending;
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
  return transport(`${baseOf(options)}${route}`, init).catch((cause: unknown) => {
    throw noAnswer(cause);
  });
}

/** Not a private member, which would fail behind the proxy that a framework's state puts around an object. */
const OPTIONS = Symbol('options');

/** Calls the kit's host. Every failure is a {@link KitError}. */
export class HostClient {
  /** Vue leaves an object with a tag of its own unwrapped, so its identity holds. */
  readonly [Symbol.toStringTag] = 'HostClient';
  /** A function, which keeps the token out of copies and dumps of the object. */
  readonly [OPTIONS]: () => HostClientOptions;

  constructor(options: HostClientOptions = {}) {
    this[OPTIONS] = () => options;
  }

  /** The absolute URL that the routes are under. */
  get address(): string {
    return new URL(baseOf(this[OPTIONS]()), document.baseURI).href;
  }

  async get<Name extends keyof GetRoutes>(
    name: Name,
    input: GetRoutes[Name]['input'],
    signal?: AbortSignal,
  ): Promise<GetRoutes[Name]['output']> {
    return readReply(await send(this[OPTIONS](), withQuery(name, input), { signal }));
  }

  async post<Name extends keyof PostRoutes>(
    name: Name,
    input: PostRoutes[Name]['input'],
    timeoutMs = TIMEOUT_MS,
  ): Promise<PostRoutes[Name]['output']> {
    const options = this[OPTIONS]();
    const text = JSON.stringify(input);
    const body = text.length > LARGE_BODY_LENGTH && !options.fetch ? await toBlob(text) : text;
    return readReply(await send(options, name, { body, timeoutMs }));
  }

  async file(name: 'reviews/file', input: { id: string }): Promise<Blob> {
    const response = await send(this[OPTIONS](), withQuery(name, input));
    return response.headers.has('content-disposition') ? response.blob() : readReply(response);
  }
}
