import * as v from 'valibot';
import { KitError } from '../../host/contract/errors.js';
import { LAUNCH_PATH } from '../../host/contract/launch.js';
import { DEFAULT_MAX_BODY_BYTES } from '../../host/contract/limits.js';
import { newToken } from '../../host/http/admission.js';
import { readJson, validate } from '../../host/http/input.js';
import { jsonRoute, type Route } from '../../host/http/route.js';

/** Long enough for a browser's cold start, with a profile to pick. */
const LIFETIME_MS = 120_000;

const launchInput = v.object({ code: v.string() });

/** Codes that a page trades for the token, once. Unlike the token they may go on a command line, which other users can read. */
export class LaunchCodes {
  readonly route: Route;

  readonly #expiries = new Map<string, number>();

  constructor(token: string) {
    this.route = jsonRoute('POST', LAUNCH_PATH, async (request) => {
      const { code } = validate(launchInput, await readJson(request, DEFAULT_MAX_BODY_BYTES));
      this.#spend(code);
      return { token };
    });
  }

  issue(): string {
    const code = newToken();
    this.#expiries.set(code, Date.now() + LIFETIME_MS);
    return code;
  }

  revokeAll(): void {
    this.#expiries.clear();
  }

  #spend(code: string): void {
    const expiry = this.#expiries.get(code) ?? 0;
    this.#expiries.delete(code);
    if (Date.now() >= expiry)
      throw new KitError('UNAUTHORIZED', 'This address is used up. Open the address that the server printed.', {
        params: { reason: 'used-address' },
      });
  }
}
