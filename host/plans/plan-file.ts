import { constants } from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import type { PlanFile } from '../contract/plans/index.js';
import { KitError, messageOf } from '../contract/errors.js';
import { PLAN_EXTENSIONS } from '../contract/limits.js';
import { decodePlan } from '../contract/plans/decode-plan.js';
import type { WorkspacePort } from '../ports.js';
import { candidatePaths, isInside } from './plan-path.js';

const ABSENT_CODES = new Set(['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP']);

export function planTooLarge(name: string, size: number, maxBytes: number): KitError {
  return new KitError('PLAN_TOO_LARGE', `${name} is ${size} bytes, over the limit of ${maxBytes} (maxPlanBytes).`);
}

/** Reads plan files, and nothing outside the workspaces and the session's own directory. */
export class PlanFiles {
  readonly #workspaces: WorkspacePort | undefined;
  readonly #maxBytes: () => number;

  constructor(workspaces: WorkspacePort | undefined, maxBytes: () => number) {
    this.#workspaces = workspaces;
    this.#maxBytes = maxBytes;
  }

  async read(written: string, sessionId: string | undefined): Promise<PlanFile> {
    try {
      const path = await this.#locate(written, sessionId);
      return { path, markdown: decodePlan(await this.#readBytes(path, written), written) };
    } catch (cause) {
      if (cause instanceof KitError) throw cause;
      throw new KitError('PLAN_UNREADABLE', `${written} could not be read: ${messageOf(cause)}`, { cause });
    }
  }

  /** The allowed roots, as given and as real paths, and the folders a relative path starts from. */
  async #scope(sessionId: string | undefined): Promise<{ roots: string[]; bases: string[] }> {
    const workspaces = this.#workspaces?.roots() ?? [];
    const own = sessionId === undefined ? undefined : this.#workspaces?.sessionDirectory(sessionId);
    const given = own === undefined ? workspaces : [own, ...workspaces];
    const real = await Promise.all(given.map((root) => realpath(root).catch(() => root)));
    // Another project's file of the same name must not stand in for this session's.
    const bases = own === undefined ? workspaces : given.filter((root) => isInside(root, own));
    return { roots: [...given, ...real], bases };
  }

  async #locate(written: string, sessionId: string | undefined): Promise<string> {
    const { roots, bases } = await this.#scope(sessionId);
    const isAllowed = (path: string): boolean => roots.some((root) => isInside(root, path));
    const candidates = candidatePaths(written, bases);
    const found = new Map<string, string>();

    for (const candidate of candidates) {
      // Merely looking up a network path would send the person's credentials to that server.
      if (candidate.startsWith('\\\\') && !isAllowed(candidate)) continue;
      const real = await realpath(candidate).catch((error: unknown) => {
        if (isAllowed(candidate) && !ABSENT_CODES.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
      });
      if (real === undefined) continue;
      if (isAllowed(real)) found.set(real, candidate);
      else if (isAllowed(candidate))
        throw new KitError('PLAN_LINKS_OUTSIDE', `${written} is a link to a file outside the workspace.`);
    }

    const [first] = found;
    if (!first) {
      // The reply for a path outside is the same whether or not a file is there.
      throw candidates.some(isAllowed)
        ? new KitError('PLAN_NOT_FOUND', `${written} does not exist.`)
        : new KitError('PLAN_OUTSIDE_WORKSPACE', `${written} is outside every workspace and the session's directory.`);
    }
    if (found.size > 1 && bases[0] !== this.#workspaces?.sessionDirectory(sessionId ?? '')) {
      throw new KitError('PLAN_AMBIGUOUS_PATH', `${written} exists in several workspaces. Give its full path.`);
    }
    // Both names count: plan.md may be a link to .env.
    if (!first.every((name) => PLAN_EXTENSIONS.includes(extname(name).toLowerCase()))) {
      throw new KitError('PLAN_WRONG_EXTENSION', `${written} is not a plan file (${PLAN_EXTENSIONS.join(', ')}).`);
    }
    return first[0];
  }

  async #readBytes(path: string, written: string): Promise<Uint8Array> {
    const stats = await stat(path);
    if (!stats.isFile()) throw new KitError('PLAN_NOT_A_FILE', `${written} is not a regular file.`);
    const maxBytes = this.#maxBytes();
    if (stats.size > maxBytes) throw planTooLarge(written, stats.size, maxBytes);
    // The flags hold if the file is swapped for a link or a pipe after the checks.
    const handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const bytes = Buffer.concat((await handle.createReadStream({ end: maxBytes }).toArray()) as Buffer[]);
    if (bytes.length > maxBytes) throw planTooLarge(written, bytes.length, maxBytes);
    return bytes;
  }
}
