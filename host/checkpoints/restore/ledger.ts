import { createHash, randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { savedState } from '../../contract/checkpoints/schemas.js';
import type { PathChange } from '../../contract/checkpoints/states.js';
import { KitError } from '../../contract/errors.js';
import { RecordStore, type Storage } from '../../storage/record-store.js';

const DAY_MS = 24 * 60 * 60 * 1000;
/** How long the files that a restore replaced are kept. */
export const RESCUE_MS = 7 * DAY_MS;
/** As long as turns are kept: until then a restore explains why a file is not as a turn left it. */
export const REMEMBERED_MS = 30 * DAY_MS;

const RESTORE_ID = /^([\da-f]{24})-[\da-f-]{36}$/;

export const pathChange = v.object({ path: v.string(), before: savedState, after: savedState });

/** What is known of a restore without reading its journal. */
export interface Restore {
  id: string;
  kind: 'before' | 'branch' | 'undo' | 'revert';
  /** `abandoned` was interrupted, and then undone. */
  status: 'open' | 'done' | 'abandoned';
  at: number;
  pathCount: number;
  /** The session that it was asked for in. */
  sessionId: string;
  /** The relative that the person came from. */
  fromSessionId?: string | undefined;
  /** The branch that it was made for. */
  branchId?: string | undefined;
  /** It rewinds nothing that was done before this turn. */
  fromTurn: number;
  /** It returns to the plan approval in that turn. */
  isFromApproval?: boolean | undefined;
  /** The restore that an undo takes back. */
  undoes?: string | undefined;
  /** It overwrote work that was newer than what it takes back. */
  hasOverruled?: boolean | undefined;
  /** Names the paths that were ticked. */
  choice?: string | undefined;
  /** What a revert took back, in words for the agent. */
  what?: string | undefined;
  /** What a revert did. */
  changes?: PathChange[] | undefined;
}

/** A project's restores, oldest first. */
export interface Ledger {
  root: string;
  restores: Restore[];
}

const ledger = v.object({
  root: v.string(),
  restores: v.array(
    v.object({
      id: v.pipe(v.string(), v.regex(RESTORE_ID)),
      kind: v.picklist(['before', 'branch', 'undo', 'revert']),
      status: v.picklist(['open', 'done', 'abandoned']),
      at: v.number(),
      pathCount: v.number(),
      sessionId: v.string(),
      fromSessionId: v.optional(v.string()),
      branchId: v.optional(v.string()),
      fromTurn: v.number(),
      isFromApproval: v.optional(v.boolean()),
      undoes: v.optional(v.string()),
      hasOverruled: v.optional(v.boolean()),
      choice: v.optional(v.string()),
      what: v.optional(v.string()),
      changes: v.optional(v.array(pathChange)),
    }),
  ),
});

export function projectKeyOf(root: string): string {
  return createHash('sha256').update(root).digest('hex').slice(0, 24);
}

/** A restore's id leads to its project, so that none has to be searched for. */
export function newRestoreId(root: string): string {
  return `${projectKeyOf(root)}-${randomUUID()}`;
}

export function projectKeyIn(restoreId: string): string {
  return RESTORE_ID.exec(restoreId)?.[1] ?? 'unknown';
}

/** The session whose page offers to undo it. */
export function ownerOf({ sessionId, branchId }: Restore): string {
  return branchId ?? sessionId;
}

/** The undo that has taken a restore back, and has not itself been undone. */
export function undoOf(restore: Restore, all: readonly Restore[]): Restore | undefined {
  return all.findLast((other) => other.undoes === restore.id && other.status === 'done' && !undoOf(other, all));
}

export function isUndone(restore: Restore, all: readonly Restore[]): boolean {
  return restore.status === 'abandoned' || undoOf(restore, all) !== undefined;
}

/** Whether the store must still hold both sides of it. A review of changes shows a revert for as long as its turn. */
export function isPinned({ kind, status, at }: Restore): boolean {
  return status === 'open' || Date.now() - at < (kind === 'revert' ? REMEMBERED_MS : RESCUE_MS);
}

/** One small record for each project that has had a restore. */
export class Ledgers {
  readonly #records: RecordStore<Ledger>;

  constructor(storage: Storage) {
    this.#records = new RecordStore<Ledger>(storage, { name: 'restores', version: 1, schema: ledger });
  }

  of(root: string): Restore[] {
    return this.#records.read(projectKeyOf(root))?.restores ?? [];
  }

  /** The restores of the projects that these were made in. */
  around(restoreIds: readonly string[]): Restore[] {
    return [...new Set(restoreIds.map(projectKeyIn))].flatMap((key) => this.#records.read(key)?.restores ?? []);
  }

  all(): Promise<Ledger[]> {
    return this.#records.all();
  }

  /** A restore, with its project's ledger. */
  find(restoreId: string): (Ledger & { restore: Restore }) | undefined {
    const found = this.#records.read(projectKeyIn(restoreId));
    const restore = found?.restores.find(({ id }) => id === restoreId);
    return found && restore && { ...found, restore };
  }

  require(restoreId: string): Ledger & { restore: Restore } {
    const found = this.find(restoreId);
    if (!found)
      throw new KitError('NOT_FOUND', `There is no restore ${restoreId}. It may have been cleared.`, {
        params: { reason: 'no-restore' },
      });
    return found;
  }

  /** Adds a restore, or replaces the one with its id. */
  async put(root: string, restore: Restore): Promise<void> {
    await this.change(root, (known) =>
      known.some(({ id }) => id === restore.id)
        ? known.map((other) => (other.id === restore.id ? restore : other))
        : [...known, restore],
    );
  }

  async change(root: string, change: (restores: Restore[]) => Restore[]): Promise<void> {
    await this.#records.change(projectKeyOf(root), (known) => {
      const restores = change(known?.restores ?? []);
      return restores.length > 0 ? { root, restores } : undefined;
    });
  }

  idle(): Promise<void> {
    return this.#records.idle();
  }
}
