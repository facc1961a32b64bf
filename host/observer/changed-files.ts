import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { isKitTurn, type ToolUse, type Turn } from '../sessions/conversation.js';
import { DEFAULTS_SUMMARY } from '../sessions/log.js';

export type TurnHistory = Pick<CheckpointService, 'isOn' | 'history'>;

/** How many paths of the project a turn changed, or undefined if checkpoints cannot tell. */
async function countedIn(checkpoints: TurnHistory, sessionId: string, { number }: Turn): Promise<number | undefined> {
  if (!checkpoints.isOn()) return undefined;
  // Checkpoints report their own failures, and the tool calls stand in for them.
  const turns = await checkpoints.history.turnsOf(sessionId).catch(() => []);
  const { changed, gap } = turns.findLast(({ turn }) => turn === number) ?? {};
  return gap && changed === 0 ? undefined : changed;
}

function isInside(project: string, path: string): boolean {
  const way = relative(project, resolve(project, path));
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** For each call of a file tool that succeeded, the paths that it named. */
function writtenBy(toolUses: ToolUse[]): string[][] {
  return toolUses.flatMap(({ effect, failed }) => (effect.kind === 'files' && !failed ? [effect.paths] : []));
}

/** Whether a turn that has ended changed files or, where nothing can tell, may have. */
export async function changedFiles(
  checkpoints: TurnHistory,
  sessionId: string,
  project: string,
  turn: Turn,
): Promise<boolean> {
  const written = writtenBy(turn.toolUses);
  const isBeyondCheckpoints = (paths: string[]): boolean =>
    paths.length === 0 || paths.some((path) => !isInside(project, path));
  if (written.some(isBeyondCheckpoints)) return true;

  const counted = await countedIn(checkpoints, sessionId, turn);
  if (counted !== undefined) return counted > 0;
  if (written.length > 0) return true;
  // A review runs commands only to look. "Use defaults" starts the person's own task.
  if (isKitTurn(turn) && turn.messages[0]?.summary !== DEFAULTS_SUMMARY) return false;
  // A command that failed may have done half of its work.
  return turn.toolUses.some(({ effect }) => effect.kind === 'command' || effect.kind === 'unknown');
}
