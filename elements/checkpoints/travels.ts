/** Where the person has been among the branches of one conversation. */
interface Family {
  /** The branch whose files are on disk, as far as this page has seen. */
  holder: string;
  current: string;
  /** The branch that the files of `current` are to be compared with. */
  from?: string | undefined;
  /** The branches whose files the person has turned down since the holder last changed. */
  declined: Set<string>;
}

/** Follows the person from branch to branch, to know when a branch's files are worth offering. */
export class Travels {
  readonly #families = new Map<string, Family>();
  readonly #made = new Set<string>();

  /** The person has just chosen, in the edit dialog, what becomes of this branch's files. */
  made(sessionId: string): void {
    this.#made.add(sessionId);
  }

  /** By the pager the person asks for a branch, so its files are offered even if they were turned down before. */
  paged(sessionId: string): void {
    this.#families.get(sessionId)?.declined.delete(sessionId);
  }

  /** Idempotent. Gives the branch to compare this one's files with, if they are to be offered. */
  arrive(sessionId: string, relatives: string[]): string | undefined {
    const members = [sessionId, ...relatives];
    const known = members.map((id) => this.#families.get(id)).find(Boolean);
    const family = known ?? { holder: sessionId, current: sessionId, declined: new Set() };
    for (const id of members) this.#families.set(id, family);
    if (family.current !== sessionId) {
      // An undo may have given the holder's files away again, so a return to it is compared too.
      family.from = family.holder === sessionId ? family.current : family.holder;
      family.current = sessionId;
    }
    if (this.#made.delete(sessionId)) this.settle(sessionId);
    return family.declined.has(sessionId) ? undefined : family.from;
  }

  decline(sessionId: string): void {
    this.#families.get(sessionId)?.declined.add(sessionId);
  }

  /** The files on disk are now this branch's: they were restored, or its agent has gone on with them. */
  settle(sessionId: string): void {
    const family = this.#families.get(sessionId);
    if (family) Object.assign(family, { holder: sessionId, from: undefined, declined: new Set() });
  }
}
