import { dirname, extname, relative, sep } from 'node:path';
import { KitError } from '../contract/errors.js';
import { decodePlan } from '../contract/plans/decode-plan.js';
import { MAX_LINKED_TEXT_BYTES, MAX_PICTURE_BYTES, type LinkedFile } from '../contract/plans/linked-files.js';
import { isSecretName } from '../contract/secret-names.js';
import type { WorkspacePort } from '../ports.js';
import type { Sessions } from '../sessions/index.js';
import { readFileAddress } from './file-address.js';
import { ambiguous, asUnreadable, Places, readRegularFile, type Found, type SizeLimit } from './places.js';
import { candidatePaths, isInside } from './plan-path.js';

export interface Link {
  address: string;
  sessionId?: string | undefined;
  /** The file of the document that holds the link. */
  from?: string | undefined;
  /** A picture is read with no click, so nothing else may be read in its name. */
  only?: 'picture' | undefined;
}

/** Those that browsers draw. */
const PICTURE_TYPES = new Map(
  Object.entries({
    '.apng': 'image/apng',
    '.avif': 'image/avif',
    '.bmp': 'image/bmp',
    '.gif': 'image/gif',
    '.ico': 'image/x-icon',
    '.jpeg': 'image/jpeg',
    '.jpg': 'image/jpeg',
    '.png': 'image/png',
    '.svg': 'image/svg+xml',
    '.webp': 'image/webp',
  }),
);

function limitOf(address: string, maxBytes: number): SizeLimit {
  const refusal = (size: number): KitError =>
    new KitError('PLAN_TOO_LARGE', `${address} is ${size} bytes, over the limit of ${maxBytes}.`, {
      params: { reason: 'file-too-large', path: address, size, limit: maxBytes },
    });
  return { maxBytes, refusal };
}

/** Git's own folder counts, since a remote's address may hold a password. */
function holdsSecrets(path: string, { roots }: Places): boolean {
  const isKeptBack = (name: string): boolean => isSecretName(name) || name.toLowerCase() === '.git';
  return roots.some((root) => isInside(root, path) && relative(root, path).split(sep).some(isKeptBack));
}

/** Reads the files that a document links to or shows, from the places where a plan may lie. */
export class LinkedFiles {
  readonly #workspaces: WorkspacePort | undefined;
  readonly #sessions: Sessions;

  constructor(workspaces: WorkspacePort | undefined, sessions: Sessions) {
    this.#workspaces = workspaces;
    this.#sessions = sessions;
  }

  async read(link: Link): Promise<LinkedFile> {
    try {
      return await this.#read(link);
    } catch (cause) {
      throw asUnreadable(cause, link.address);
    }
  }

  async #read(link: Link): Promise<LinkedFile> {
    const { address, only } = link;
    const { paths, lines } = readFileAddress(address);
    const { real: path } = await this.#locate(paths, link);
    const mediaType = PICTURE_TYPES.get(extname(path).toLowerCase());
    if (only && !mediaType) throw new KitError('LINK_NOT_A_PICTURE', `${address} is not a picture.`);
    // A link to a line of an SVG is about its text.
    if (mediaType && (only ?? !lines)) {
      const bytes = await readRegularFile(path, address, limitOf(address, MAX_PICTURE_BYTES));
      return { kind: 'picture', path, mediaType, data: bytes.toString('base64') };
    }
    const bytes = await readRegularFile(path, address, limitOf(address, MAX_LINKED_TEXT_BYTES));
    return { kind: 'text', path, text: decodePlan(bytes, address), lines };
  }

  async #locate(paths: string[], { address, sessionId, from }: Link): Promise<Found> {
    const workspaces = (await this.#workspaces?.forLink?.(address)) ?? this.#workspaces;
    const own = await this.#directoryOf(sessionId, workspaces);
    const places = await Places.of(workspaces?.roots() ?? [], own);
    const beside = from === undefined ? [] : candidatePaths(from, places.bases).map((path) => dirname(path));
    const bases = [...beside, ...places.bases];
    const asWritten = paths.flatMap((path) => candidatePaths(path, bases));
    const found = await places.find(asWritten, address).catch((error: unknown) => {
      // On GitHub, a slash at the start means the repository's top.
      const fromTop = paths.flatMap((path) => (/^\/[^/]/.test(path) ? candidatePaths(`.${path}`, places.bases) : []));
      return places.find(fromTop, address).catch(() => Promise.reject(error as Error));
    });
    const [first, another] = found;
    if (another && own === undefined && beside.length !== 1 && places.bases.length > 1) throw ambiguous(address);
    if (holdsSecrets(first.named, places) || holdsSecrets(first.real, places))
      throw new KitError('LINK_TO_SECRET', `${address} is a kind of file that holds secrets, so it is not shown.`);
    return first;
  }

  /** A plan can be reopened while its session is not loaded. */
  async #directoryOf(sessionId: string | undefined, workspaces?: WorkspacePort): Promise<string | undefined> {
    if (sessionId === undefined) return undefined;
    const directory = workspaces?.sessionDirectory(sessionId) ?? (await this.#sessions.find(sessionId))?.project;
    return directory === '' ? undefined : directory;
  }
}
