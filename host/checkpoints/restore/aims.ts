/* What each kind of target wants of each path. Nothing here looks at the project. */
import type { RestoreTarget } from '../../contract/checkpoints/restores.js';
import { isSameState, type PathState } from '../../contract/checkpoints/states.js';
import type { AgentChanges, Gap } from '../../contract/checkpoints/turns.js';
import { KitError } from '../../contract/errors.js';
import type { Sessions } from '../../sessions/index.js';
import { forEachInSlices } from '../../storage/slices.js';
import type { Timeline } from '../types.js';
import type { Event } from './blame.js';
import { membersOf, partingOf, type Family, type FamilyOf } from './family.js';
import { doneIn, type Journals, type Operation } from './journals.js';
import { ownerOf, type Ledgers, type Restore } from './ledger.js';

export interface Aim {
  path: string;
  wanted: PathState;
  /** What has happened to the path since it was as wanted, oldest first. */
  events: Event[];
}

export interface Aims {
  aims: Aim[];
  gaps: Gap[];
  /** The work whose `head` was checked out when the files were as wanted, if any is known. */
  basis?: AgentChanges | undefined;
  /** Nothing that was done before this turn is rewound. */
  fromTurn: number;
}

export interface Sources {
  timeline: Timeline;
  sessions: Sessions;
  familyOf: FamilyOf;
  ledgers: Ledgers;
  journals: Journals;
}

interface FamilyEvent extends Event {
  /** `own` is the work of the session whose files are wanted. A `stranger` is no relative of it. */
  side: 'own' | 'relative' | 'stranger';
  /** The session whose files a restore replaced. */
  replaces?: string;
}

type TargetOf<Kind> = Extract<RestoreTarget, { kind: Kind }>;

function isMissing(error: unknown): boolean {
  return error instanceof KitError && (error.code === 'SESSION_NOT_FOUND' || error.code === 'CHECKPOINT_MISSING');
}

/** What a session, its relatives and the kit have done in a project, by path. */
class Chronicle {
  readonly #events = new Map<string, FamilyEvent[]>();
  /** Relatives share steps. */
  readonly #knownSteps = new Set<string>();

  constructor(
    private readonly sources: Sources,
    private readonly root: string,
    private readonly sessionId: string,
    private readonly family: Family,
  ) {}

  get paths(): Iterable<string> {
    return this.#events.keys();
  }

  /** Oldest first. */
  eventsOf(path: string): FamilyEvent[] {
    return (this.#events.get(path) ?? []).sort((a, b) => a.at - b.at);
  }

  addSteps({ paths }: AgentChanges, side: FamilyEvent['side']): Promise<void> {
    return forEachInSlices(paths, ({ path, steps }) => {
      let latest = 0;
      for (const { at, turn, before, after, doubt } of steps) {
        const key = `${at} ${turn} ${path}`;
        if (side !== 'own' && this.#knownSteps.has(key)) continue;
        this.#knownSteps.add(key);
        // The clock may have been set back.
        latest = Math.max(latest, at);
        this.#add(path, { at: latest, before, after, by: 'agent', concern: doubt, side });
      }
    });
  }

  /** Resolves to what each has changed since it parted from the session. */
  async addRelatives(): Promise<Map<string, AgentChanges>> {
    const { timeline } = this.sources;
    const added = new Map<string, AgentChanges>();
    for (const member of membersOf(this.family).filter((id) => id !== this.sessionId)) {
      try {
        if ((await timeline.storeOf(member)).root !== this.root) continue;
        const turn = partingOf(this.family, this.sessionId, member);
        const changes = await timeline.history.changesOf(member, { turn });
        await this.addSteps(changes, 'relative');
        added.set(member, changes);
      } catch (error) {
        // What a deleted relative did passes for the person's, and is kept.
        if (!isMissing(error)) throw error;
      }
    }
    return added;
  }

  async addRestores(since: number): Promise<void> {
    const all = this.sources.ledgers.of(this.root);
    for (const restore of all.filter(({ at, status }) => status === 'done' && at >= since)) {
      const undone = all.find(({ id }) => id === restore.undoes);
      const side = this.#sideOf(restore, undone);
      const by = restore.kind === 'revert' || side === 'stranger' ? 'revert' : 'rewind';
      const replaces = restore.fromSessionId ?? restore.sessionId;
      const concerns = new Map((await this.#operationsOf(undone)).map(({ path, concern }) => [path, concern]));
      await forEachInSlices(await this.#operationsOf(restore), ({ path, before, after }) => {
        this.#add(path, { at: restore.at, before, after, by, concern: concerns.get(path), side, replaces });
      });
    }
  }

  #add(path: string, event: FamilyEvent): void {
    const events = this.#events.get(path) ?? [];
    events.push(event);
    this.#events.set(path, events);
  }

  #sideOf(restore: Restore, undone: Restore | undefined): FamilyEvent['side'] {
    if (!membersOf(this.family).includes(ownerOf(restore))) return 'stranger';
    // To undo an arrival is to go back to a relative's files.
    return ownerOf(restore) === this.sessionId && undone?.kind !== 'branch' ? 'own' : 'relative';
  }

  /** What a damaged journal held passes for the person's, and is kept. */
  async #operationsOf(restore: Restore | undefined): Promise<Operation[]> {
    const journal = restore && (await this.sources.journals.readIfSound(restore.id));
    return journal ? doneIn(journal) : [];
  }
}

/** Each path that the dropped turns changed, as it was before the first of them did. */
export async function aimsBefore(sources: Sources, root: string, target: TargetOf<'before'>): Promise<Aims> {
  const { sessionId, turn, seq } = target;
  const dropped = await sources.timeline.history.changesOf(sessionId, { turn, seq });
  const chronicle = new Chronicle(sources, root, sessionId, sources.familyOf(sessionId));
  if (dropped.paths.length > 0) {
    await chronicle.addSteps(dropped, 'own');
    await chronicle.addRelatives();
    await chronicle.addRestores(dropped.startedAt ?? 0);
  }
  const aims: Aim[] = [];
  await forEachInSlices(dropped.paths, ({ path }) => {
    const all = chronicle.eventsOf(path);
    const events = all.slice(all.findIndex(({ by, side }) => by === 'agent' && side === 'own'));
    if (events[0]) aims.push({ path, wanted: events[0].before, events });
  });
  return { aims, gaps: dropped.gaps, basis: dropped, fromTurn: turn };
}

/**
 * Each path that some relative changed after the session last did, as it was before that. The relative need not be
 * the one that the person comes from, since they may have passed it without taking its files.
 */
export async function aimsOfBranch(sources: Sources, root: string, target: TargetOf<'branch'>): Promise<Aims> {
  const { sessionId, fromSessionId } = target;
  const { history } = sources.timeline;
  const family = sources.familyOf(sessionId);
  if (sessionId === fromSessionId || !membersOf(family).includes(fromSessionId)) {
    throw new KitError('INVALID_INPUT', `Invalid request: ${fromSessionId} is not another branch of ${sessionId}.`);
  }
  const ownTurn = family.branches.find(({ id }) => id === sessionId)?.turn;
  const firstParting = family.branches.reduce((first, { turn }) => Math.min(first, turn), Infinity);
  const own = await history.changesOf(sessionId, { turn: ownTurn ?? firstParting });
  // A branch begins with whatever its relatives had left on disk.
  const lastSharedAt = (await sources.sessions.read(sessionId)).turns.at(-1)?.endedAt ?? 0;
  const beganAt = ownTurn === undefined ? 0 : (own.startedAt ?? lastSharedAt);

  const chronicle = new Chronicle(sources, root, sessionId, family);
  await chronicle.addSteps(own, 'own');
  const relatives = await chronicle.addRelatives();
  await chronicle.addRestores(0);
  const aims: Aim[] = [];
  await forEachInSlices(chronicle.paths, (path) => {
    const all = chronicle.eventsOf(path);
    const lastKnown = all.findLastIndex(({ side, at }) => side === 'own' || at < beganAt);
    const since = all.slice(lastKnown + 1);
    const left = all[lastKnown]?.after;
    // The steps of a deleted relative are unknown, so what a restore took away from it may have been its own work.
    const isTrusted = ({ replaces = sessionId, before }: FamilyEvent): boolean =>
      replaces === sessionId || relatives.has(replaces) || (left !== undefined && isSameState(left, before));
    const first = since.find((event) => event.side === 'relative' && isTrusted(event));
    if (first) aims.push({ path, wanted: first.before, events: since.slice(since.indexOf(first)) });
  });

  const fromTurn = partingOf(family, sessionId, fromSessionId);
  const arriving = await history.changesOf(sessionId, { turn: fromTurn });
  const leaving = relatives.get(fromSessionId);
  const basis = [arriving, leaving, ...relatives.values()].find((changes) => changes && changes.paths.length > 0);
  return { aims, gaps: leaving?.gaps ?? [], basis, fromTurn };
}

/** Each path of a restore, as it was before. */
export async function aimsOfUndo(sources: Sources, root: string, restore: Restore): Promise<Aims> {
  const { timeline, sessions, familyOf, journals } = sources;
  const { operations } = await journals.read(restore.id);
  const owner = ownerOf(restore);
  const chronicle = new Chronicle(sources, root, owner, familyOf(owner));
  try {
    // Background work after the restore counts for the turn before it.
    const turn = (await sessions.read(owner)).turns.findLast(({ endedAt }) => endedAt < restore.at)?.number ?? 0;
    if ((await timeline.storeOf(owner)).root === root) {
      await chronicle.addSteps(await timeline.history.changesOf(owner, { turn }), 'own');
    }
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
  await chronicle.addRelatives();
  await chronicle.addRestores(restore.at);

  const aims: Aim[] = [];
  await forEachInSlices(operations, ({ path, before, after }) => {
    const later = chronicle.eventsOf(path).filter(({ at }) => at > restore.at);
    aims.push({ path, wanted: before, events: [{ at: restore.at, before, after, by: 'revert' }, ...later] });
  });
  return { aims, gaps: [], fromTurn: restore.fromTurn };
}
