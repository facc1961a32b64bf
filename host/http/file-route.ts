import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { KitError } from '../contract/errors.js';
import { errorResponse, type Route } from './route.js';

const CONTENT_TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** Serves one of the kit's own files. Browsers keep it until it changes on disk. */
export function fileRoute(path: string, file: string): Route {
  return {
    method: 'GET',
    path,
    async handle(request) {
      try {
        const { size, mtimeMs } = await stat(file);
        const headers = {
          'content-type': `${CONTENT_TYPES[extname(file)] ?? 'text/plain'}; charset=utf-8`,
          'cache-control': 'no-cache',
          'x-content-type-options': 'nosniff',
          etag: `"${size}-${mtimeMs}"`,
        };
        if (request.headers.get('if-none-match') === headers.etag) return new Response(null, { status: 304, headers });
        return new Response(await readFile(file), { headers });
      } catch (cause) {
        return errorResponse(
          new KitError('NOT_FOUND', `${path} is missing from this installation.`, {
            cause,
            params: { reason: 'not-installed', path },
          }),
        );
      }
    },
  };
}
