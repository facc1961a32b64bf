import { randomBytes, timingSafeEqual } from 'node:crypto';
import { KitError } from '../contract/errors.js';

/** Lets a request through by returning, or refuses it by throwing a {@link KitError}. */
export type Admission = (request: Request) => void;

const LOOPBACK = /^(?:localhost|\[::1\]|127(?:\.\d{1,3}){3})$/;

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

function isTrusted(authority: URL, trustedHosts: readonly string[]): boolean {
  // An entry with no port stands for every port.
  const port = authority.port || (authority.protocol === 'https:' ? '443' : '80');
  const names = [authority.hostname, `${authority.hostname}:${port}`];
  return LOOPBACK.test(authority.hostname) || trustedHosts.some((entry) => names.includes(entry.toLowerCase()));
}

/** Whether a page at `origin` may ask a server that it did not name itself. */
type ProxyRule = (origin: URL, headers: Headers) => boolean;

function checkSite({ headers, url }: Request, trustedHosts: readonly string[], isProxied: ProxyRule): void {
  const host = headers.get('host') ?? new URL(url).host;
  const authority = /[@/\\?#]/.test(host) ? undefined : parseUrl(`http://${host}`);
  if (!authority || !isTrusted(authority, trustedHosts)) {
    throw new KitError('FORBIDDEN', `The host name "${host}" is not trusted.`, {
      params: { reason: 'untrusted-host', host },
    });
  }
  const origin = parseUrl(headers.get('origin') ?? authority.origin);
  const isOwnPage = origin !== undefined && (origin.host === authority.host || isProxied(origin, headers));
  if (!isOwnPage || headers.get('sec-fetch-site') === 'cross-site') {
    throw new KitError('FORBIDDEN', 'Requests from another site are refused.', { params: { reason: 'foreign-site' } });
  }
}

/**
 * Refuses what another site can make a browser send: a rebound `Host`, a foreign `Origin`, a cross-site fetch.
 * A request with no `Origin` passes, because desktop shells remove it.
 */
export function admitSameSite(trustedHosts: () => readonly string[] = () => []): Admission {
  // With no secret, a page on another local port is a stranger too.
  return (request) => checkSite(request, trustedHosts(), () => false);
}

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/**
 * Demands `Authorization: Bearer <token>`, and refuses other sites as {@link admitSameSite} does. A page on loopback
 * or on a trusted host may also come through a proxy that rewrites `Host`, as a development server's does.
 */
export function admitWithToken(token: string, trustedHosts: () => readonly string[] = () => []): Admission {
  // An unset variable would otherwise make "undefined" the secret.
  if (!token) throw new TypeError('admitWithToken needs a token.');
  // To the browser, a request through the page's own server is same-origin. It says so only in a secure context.
  const isProxied: ProxyRule = (origin, headers) =>
    /^https?:$/.test(origin.protocol) &&
    isTrusted(origin, trustedHosts()) &&
    (headers.get('sec-fetch-site') ?? 'same-origin') === 'same-origin';
  const expected = Buffer.from(`Bearer ${token}`);
  return (request) => {
    checkSite(request, trustedHosts(), isProxied);
    const given = Buffer.from(request.headers.get('authorization') ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new KitError(
        'UNAUTHORIZED',
        'The token is missing or outdated. Open the address that the server printed.',
        { params: { reason: 'bad-token' } },
      );
    }
  };
}
