import * as v from 'valibot';
import type { SideEffects } from '../contract/branches/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import type { Branch, Family } from './family.js';

interface Member {
  rootId: string;
  /** What the turns that this branch replaced had done. */
  leftBehind?: SideEffects | undefined;
}

const names = v.array(v.string());
const member = v.object({
  rootId: v.string(),
  leftBehind: v.optional(v.object({ files: names, commands: v.number(), tools: names })),
});
const family = v.object({
  rootId: v.string(),
  branches: v.array(v.object({ id: v.string(), parentId: v.string(), turn: v.number() })),
});

/** Which session branched from which. Stored here because later runtimes do not record a fork's parent. */
export class Lineage {
  readonly #members: RecordStore<Member>;
  readonly #families: RecordStore<Family>;

  constructor(storage: Storage) {
    this.#members = new RecordStore<Member>(storage, { name: 'branches', version: 1, schema: member });
    this.#families = new RecordStore<Family>(storage, { name: 'branch-families', version: 1, schema: family });
  }

  familyOf(sessionId: string): Family {
    const rootId = this.#members.read(sessionId)?.rootId ?? sessionId;
    return this.#families.read(rootId) ?? { rootId, branches: [] };
  }

  /** Idempotent. Returns the branch's number in its family, from 1. */
  async record(branch: Branch, leftBehind?: SideEffects): Promise<number> {
    const { rootId } = this.familyOf(branch.parentId);
    await this.#members.update(branch.id, (known) => (known && !leftBehind ? known : { rootId, leftBehind }));
    const { branches } = await this.#families.update(rootId, (known = { rootId, branches: [] }) =>
      known.branches.some(({ id }) => id === branch.id) ? known : { rootId, branches: [...known.branches, branch] },
    );
    return branches.findIndex(({ id }) => id === branch.id) + 1;
  }

  /**
   * What a session's agent was told in or after `turn` about turns replaced earlier.
   * A cut at that turn drops the telling, and the effects are still on disk.
   */
  toldSince(sessionId: string, turn: number): SideEffects[] {
    const byId = new Map(this.familyOf(sessionId).branches.map((branch) => [branch.id, branch]));
    const told: SideEffects[] = [];
    let countedFrom = Infinity;
    for (let branch = byId.get(sessionId); branch && branch.turn >= turn; branch = byId.get(branch.parentId)) {
      // A branch's own record includes whatever its cut dropped.
      const leftBehind = branch.turn < countedFrom ? this.#members.read(branch.id)?.leftBehind : undefined;
      if (!leftBehind) continue;
      told.push(leftBehind);
      countedFrom = branch.turn;
    }
    return told;
  }

  async idle(): Promise<void> {
    await Promise.all([this.#members.idle(), this.#families.idle()]);
  }
}
