import { isAbsolute } from 'node:path';
import type { SideEffects } from '../contract/branches/index.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { isSameState, type PathState } from '../contract/checkpoints/states.js';
import type { Moment } from '../contract/checkpoints/turns.js';
import type { WorkspacePort } from '../ports.js';
import type { Conversation, ToolUse } from '../sessions/conversation.js';
import type { Start } from './cut.js';
import type { Lineage, Told } from './lineage.js';
import { oneSpellingEach, tidied } from './spellings.js';

/** What is left, at this moment, of the work that a branch drops. */
export interface Leftovers {
  effects: SideEffects;
  /** Those of the files that no checkpoint of that work holds. */
  uncovered: string[];
  /** Some of the files that it changed are back as they were. */
  wasRestored: boolean;
}

interface Checkpointed {
  /** The turns whose changes are all known. */
  turns: Set<number>;
  /** The files that are not as they were before the work. */
  differing: string[];
  wasRestored: boolean;
}

export interface LeftoverOptions {
  lineage: Lineage;
  checkpoints: CheckpointService;
  workspaces: WorkspacePort | undefined;
}

const isFile = (...states: PathState[]): boolean => states.some(({ kind }) => kind !== 'folder' && kind !== 'absent');

const isBeyondCheckpoints = (path: string): boolean => isAbsolute(path) || path.split('/').includes('.git');

/** A failed write changed nothing. */
function filesOf(uses: ToolUse[]): string[] {
  return uses.flatMap(({ effect, failed }) => (effect.kind === 'files' && !failed ? effect.paths : []));
}

/** A patch that fails part-way is not undone. */
function hasUnknownEffect({ effect, failed }: ToolUse): boolean {
  return effect.kind === 'unknown' || (effect.kind === 'files' && failed && effect.paths.length > 1);
}

/** Reads what dropped turns did from their checkpoints and, where those cannot tell, from the log. */
export class LeftoverReader {
  readonly #options: LeftoverOptions;

  constructor(options: LeftoverOptions) {
    this.#options = options;
  }

  async of(sessionId: string, conversation: Conversation, { moment, dropped }: Start): Promise<Leftovers> {
    const { lineage, workspaces } = this.#options;
    const folder = workspaces?.sessionDirectory(sessionId) ?? conversation.project;
    const known = await this.#checkpointed(sessionId, moment);
    // An approval keeps what the agent was told earlier in its turn.
    const tellings = lineage.toldSince(sessionId, moment.seq === undefined ? moment.turn : moment.turn + 1);
    const told = await Promise.all(tellings.map((telling) => this.#asItStands(telling)));
    const usesIn = (isCovered: boolean): ToolUse[] =>
      dropped
        .filter(({ number }) => known.turns.has(number) === isCovered)
        .flatMap(({ toolUses }) => toolUses.filter(({ seq }) => seq > (moment.seq ?? -1)));
    const uses = [...usesIn(true), ...usesIn(false)];

    const earlier = told.flatMap(({ leftBehind }) => leftBehind?.files ?? []).map((path) => tidied(path, folder));
    const logged = await oneSpellingEach(filesOf(usesIn(false)), folder);
    const outside = (await oneSpellingEach(filesOf(usesIn(true)), folder)).filter(isBeyondCheckpoints);
    const differing = new Set(known.differing);
    const uncovered = [...new Set([...earlier, ...logged, ...outside])].filter((path) => !differing.has(path));
    const earlierCommands = told.reduce((sum, { leftBehind }) => sum + (leftBehind?.commands ?? 0), 0);
    const earlierTools = told.flatMap(({ leftBehind }) => leftBehind?.tools ?? []);
    return {
      effects: {
        files: uncovered.concat(known.differing),
        commands: earlierCommands + uses.filter(({ effect }) => effect.kind === 'command').length,
        tools: [...new Set([...earlierTools, ...uses.filter(hasUnknownEffect).map(({ name }) => name)])],
      },
      uncovered,
      wasRestored: known.wasRestored || told.some(({ wasRestored }) => wasRestored),
    };
  }

  /** A restore that has been undone since leaves its files behind after all. */
  async #asItStands(told: Told): Promise<Told> {
    const { leftBehind, restore } = told;
    if (!leftBehind || !restore) return told;
    const receipt = await this.#options.checkpoints.restorer.receiptOf(restore.id).catch(() => undefined);
    return receipt?.isUndone ? { leftBehind: { ...leftBehind, files: leftBehind.files.concat(restore.files) } } : told;
  }

  async #checkpointed(sessionId: string, moment: Moment): Promise<Checkpointed> {
    const { checkpoints } = this.#options;
    const nothing = { turns: new Set<number>(), differing: [], wasRestored: false };
    if (!checkpoints.isOn()) return nothing;
    try {
      const taken = await checkpoints.history.turnsOf(sessionId);
      const { paths, gaps } = await checkpoints.history.changesOf(sessionId, moment);
      const items = await checkpoints.restorer.pending(sessionId, moment);
      const turns = new Set(taken.filter(({ gap, changed }) => !gap && changed !== undefined).map(({ turn }) => turn));
      for (const { turn } of gaps) turns.delete(turn);
      const differing = items.filter(({ now, wanted }) => isFile(now, wanted)).map(({ path }) => path);
      const pending = new Set(items.map(({ path }) => path));
      const wasRestored = paths.some(({ path, steps }) => {
        const [before, after] = [steps[0]?.before, steps.at(-1)?.after];
        return before && after && !isSameState(before, after) && !pending.has(path);
      });
      return { turns, differing, wasRestored };
    } catch {
      // Branching must work without them. The list of files to restore says what is wrong.
      return nothing;
    }
  }
}
