import { constants } from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import { KitError, messageOf } from '../contract/errors.js';
import { isInside } from './plan-path.js';

const ABSENT_CODES = new Set(['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE']);

/** A file as it was named, and as it really is. */
export interface Found {
  named: string;
  real: string;
}

/** Where a plan and the files that it links to may be read: the workspaces, and the session's own directory. */
export class Places {
  private constructor(
    /** As given, and as real paths. */
    readonly roots: readonly string[],
    /** The folders that a relative path starts from. */
    readonly bases: readonly string[],
  ) {}

  static async of(workspaces: string[], own: string | undefined): Promise<Places> {
    const given = own === undefined ? workspaces : [own, ...workspaces];
    const real = await Promise.all(given.map((root) => realpath(root).catch(() => root)));
    // Another project's file of the same name must not stand in for this session's.
    const bases = own === undefined ? workspaces : given.filter((root) => isInside(root, own));
    return new Places([...given, ...real], bases);
  }

  /** The distinct files among the candidates, in their order. Throws if there is none. */
  async find(candidates: readonly string[], written: string): Promise<[Found, ...Found[]]> {
    const found = new Map<string, Found>();
    for (const named of candidates) {
      const real = await this.#realPathOf(named);
      if (real === undefined || found.has(real)) continue;
      if (this.#holds(real)) found.set(real, { named, real });
      else if (this.#holds(named))
        throw new KitError('PLAN_LINKS_OUTSIDE', `${written} is a link to a file outside the workspace.`, {
          params: { reason: 'links-outside', path: written },
        });
    }
    const [first, ...others] = found.values();
    if (first) return [first, ...others];
    // The reply for a path outside is the same whether or not a file is there.
    throw candidates.some((path) => this.#holds(path))
      ? new KitError('PLAN_NOT_FOUND', `${written} does not exist.`, { params: { reason: 'no-file', path: written } })
      : new KitError('PLAN_OUTSIDE_WORKSPACE', `${written} is outside every workspace and the session's directory.`, {
          params: { reason: 'outside-workspace', path: written },
        });
  }

  #holds(path: string): boolean {
    return this.roots.some((root) => isInside(root, path));
  }

  async #realPathOf(path: string): Promise<string | undefined> {
    // Merely looking up a network path would send the person's credentials to that server.
    if (path.startsWith('\\\\') && !this.#holds(path)) return undefined;
    return realpath(path).catch((error: unknown) => {
      if (this.#holds(path) && !ABSENT_CODES.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
      return undefined;
    });
  }
}

export function ambiguous(written: string): KitError {
  return new KitError('PLAN_AMBIGUOUS_PATH', `${written} exists in several workspaces. Give its full path.`, {
    params: { reason: 'ambiguous-path', path: written },
  });
}

/** Gives a failure of the system a code, and leaves one that has a code alone. */
export function asUnreadable(cause: unknown, written: string): KitError {
  if (cause instanceof KitError) return cause;
  return new KitError('PLAN_UNREADABLE', `${written} could not be read: ${messageOf(cause)}`, {
    cause,
    params: { reason: 'unreadable-file', path: written },
  });
}

export interface SizeLimit {
  maxBytes: number;
  refusal: (size: number) => KitError;
}

export async function readRegularFile(
  path: string,
  written: string,
  { maxBytes, refusal }: SizeLimit,
): Promise<Buffer> {
  const stats = await stat(path);
  if (!stats.isFile())
    throw new KitError('PLAN_NOT_A_FILE', `${written} is not a regular file.`, {
      params: { reason: 'not-a-file', path: written },
    });
  if (stats.size > maxBytes) throw refusal(stats.size);
  // The flags hold if the file is swapped for a link or a pipe after the checks.
  const handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const bytes = Buffer.concat((await handle.createReadStream({ end: maxBytes }).toArray()) as Buffer[]);
  if (bytes.length > maxBytes) throw refusal(bytes.length);
  return bytes;
}
