/** A session and its branches. `turn` is the first that a branch does not share with its parent. */
export interface Family {
  rootId: string;
  branches: readonly { id: string; parentId: string; turn: number }[];
}

export type FamilyOf = (sessionId: string) => Family;

export function membersOf({ rootId, branches }: Family): string[] {
  return [rootId, ...branches.map(({ id }) => id)];
}

/** For the session and each of its ancestors, the first turn that the session does not have from it. */
function ancestryOf({ branches }: Family, sessionId: string): Map<string, number> {
  const byId = new Map(branches.map((branch) => [branch.id, branch]));
  const ancestry = new Map([[sessionId, Infinity]]);
  let turn = Infinity;
  for (let branch = byId.get(sessionId); branch && !ancestry.has(branch.parentId); branch = byId.get(branch.parentId)) {
    turn = Math.min(turn, branch.turn);
    ancestry.set(branch.parentId, turn);
  }
  return ancestry;
}

/** The first turn that two members do not share. */
export function partingOf(family: Family, sessionId: string, otherId: string): number {
  const others = ancestryOf(family, otherId);
  for (const [ancestor, turn] of ancestryOf(family, sessionId)) {
    const otherTurn = others.get(ancestor);
    if (otherTurn !== undefined) return Math.min(turn, otherTurn);
  }
  return 1;
}
