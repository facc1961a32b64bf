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
  const names = [authority.hostname, `${authority.hostname}:${authority.port || '80'}`];
  return LOOPBACK.test(authority.hostname) || trustedHosts.some((entry) => names.includes(entry.toLowerCase()));
}

/**
 * Refuses what another site can make a browser send: a rebound `Host`, a foreign `Origin`, a cross-site fetch.
 * A request with no `Origin` passes, because desktop shells remove it.
 */
export function admitSameSite(trustedHosts: () => readonly string[] = () => []): Admission {
  return ({ headers, url }) => {
    const host = headers.get('host') ?? new URL(url).host;
    const authority = /[@/\\?#]/.test(host) ? undefined : parseUrl(`http://${host}`);
    if (!authority || !isTrusted(authority, trustedHosts())) {
      throw new KitError('FORBIDDEN', `The host name "${host}" is not trusted.`, {
        params: { reason: 'untrusted-host', host },
      });
    }
    const origin = headers.get('origin');
    if (
      headers.get('sec-fetch-site') === 'cross-site' ||
      (origin !== null && parseUrl(origin)?.host !== authority.host)
    ) {
      throw new KitError('FORBIDDEN', 'Requests from another site are refused.', {
        params: { reason: 'foreign-site' },
      });
    }
  };
}

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/** {@link admitSameSite}, and `Authorization: Bearer <token>`. */
export function admitWithToken(token: string): Admission {
  // An unset variable would otherwise make "undefined" the secret.
  if (!token) throw new TypeError('admitWithToken needs a token.');
  const sameSite = admitSameSite();
  const expected = Buffer.from(`Bearer ${token}`);
  return (request) => {
    sameSite(request);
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
