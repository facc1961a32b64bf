import * as v from 'valibot';
import type { GivenAnswer, SideEffects } from '../contract/branches/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import type { Branch, Family } from './family.js';

/** What a branch's agent was told as it began. A cut that drops the telling must tell it again. */
export interface Told {
  /** What the turns that this branch replaced had done, and is still so. */
  leftBehind?: SideEffects | undefined;
  /** Some of what they did to files had been put back. */
  wasRestored?: boolean | undefined;
  /** The restore that was made for the branch. Undoing it leaves these files behind too. */
  restore?: { id: string; files: string[] } | undefined;
  answers?: GivenAnswer[] | undefined;
  /** It was told to carry out the approved plan. */
  followsApproval?: boolean | undefined;
  /** It parts from its parent at an approval, so it was told all this in the turn after. */
  isFromApproval?: boolean | undefined;
}

interface Member extends Told {
  rootId: string;
}

const names = v.array(v.string());
const member = v.object({
  rootId: v.string(),
  leftBehind: v.optional(v.object({ files: names, commands: v.number(), tools: names })),
  wasRestored: v.optional(v.boolean()),
  restore: v.optional(v.object({ id: v.string(), files: names })),
  answers: v.optional(v.array(v.object({ question: v.string(), answers: names, isOnPlan: v.optional(v.boolean()) }))),
  followsApproval: v.optional(v.boolean()),
  isFromApproval: v.optional(v.boolean()),
});
const family = v.object({
  rootId: v.string(),
  branches: v.array(
    v.object({ id: v.string(), parentId: v.string(), turn: v.number(), isSide: v.optional(v.boolean()) }),
  ),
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

  /**
   * Idempotent. Returns the branch's number in its family, from 1. A side conversation takes none.
   * With `told`, it replaces what the runtime's notice of the fork has recorded.
   */
  async record(branch: Branch, told?: Told): Promise<number> {
    const { rootId } = this.familyOf(branch.parentId);
    await this.#members.update(branch.id, (known) => (known && !told ? known : { rootId, ...told }));
    const { branches } = await this.#families.update(rootId, (known = { rootId, branches: [] }) => {
      const at = known.branches.findIndex(({ id }) => id === branch.id);
      if (at < 0) return { rootId, branches: [...known.branches, branch] };
      return told ? { rootId, branches: known.branches.with(at, branch) } : known;
    });
    return branches.filter(({ isSide }) => !isSide).findIndex(({ id }) => id === branch.id) + 1;
  }

  /**
   * What a session's agent was told in or after `turn` about turns replaced earlier, the latest first.
   * A cut at that turn drops the telling, and the effects are still on disk.
   */
  toldSince(sessionId: string, turn: number): (Told & { turn: number })[] {
    const byId = new Map(this.familyOf(sessionId).branches.map((branch) => [branch.id, branch]));
    const told: (Told & { turn: number })[] = [];
    let countedFrom = Infinity;
    for (let branch = byId.get(sessionId); branch; branch = byId.get(branch.parentId)) {
      const known = this.#members.read(branch.id);
      const toldIn = known?.isFromApproval ? branch.turn + 1 : branch.turn;
      if (toldIn < turn) break;
      // A branch's own record includes whatever its cut dropped.
      if (!known?.leftBehind || toldIn >= countedFrom) continue;
      told.push({ ...known, turn: toldIn });
      countedFrom = toldIn;
    }
    return told;
  }

  async idle(): Promise<void> {
    await Promise.all([this.#members.idle(), this.#families.idle()]);
  }
}
