import type { BranchPoint } from '../contract/branches/index.js';

export interface Branch {
  id: string;
  parentId: string;
  /** The first turn that it does not share with its parent. */
  turn: number;
  /** It runs beside its parent, and is no other version of a turn. */
  isSide?: boolean | undefined;
}

/** A session and every branch that descends from it, oldest first. */
export interface Family {
  rootId: string;
  branches: Branch[];
}

export function membersOf({ rootId, branches }: Family): string[] {
  return [rootId, ...branches.map(({ id }) => id)];
}

/** The relatives that a session's pager can show. A side conversation and its own branches are a family apart. */
export function pagedFamily({ rootId, branches }: Family, sessionId: string): Family {
  const roots = new Map<string, string>();
  for (const { id, parentId, isSide } of branches) roots.set(id, isSide ? id : (roots.get(parentId) ?? rootId));
  const ownRoot = roots.get(sessionId) ?? rootId;
  return { rootId: ownRoot, branches: branches.filter(({ id }) => id !== ownRoot && roots.get(id) === ownRoot) };
}

/**
 * The turns at which a session's history parts from a relative's. A version of a turn outlives the session
 * that wrote it for as long as one of that session's later branches exists.
 */
export function branchPoints(family: Family, sessionId: string, existing: Set<string>): BranchPoint[] {
  const { branches } = family;
  const byId = new Map(branches.map((branch) => [branch.id, branch]));
  const authorOf = (id: string, turn: number): string => {
    const branch = byId.get(id);
    return branch && branch.turn > turn ? authorOf(branch.parentId, turn) : id;
  };
  const members = membersOf(family);
  const turns = [...new Set(branches.map(({ turn }) => turn))].sort((a, b) => a - b);

  return turns.flatMap((turn) => {
    const history = authorOf(sessionId, turn - 1);
    /** For each version of this turn, the session that shows it. An author is older than its branches. */
    const shownBy = new Map<string, string | undefined>();
    for (const id of members.filter((member) => authorOf(member, turn - 1) === history)) {
      const author = authorOf(id, turn);
      shownBy.set(author, id === sessionId ? id : (shownBy.get(author) ?? (existing.has(id) ? id : undefined)));
    }
    const sessions = [...shownBy.values()].filter((id) => id !== undefined);
    return sessions.length > 1 ? [{ turn, sessions }] : [];
  });
}
