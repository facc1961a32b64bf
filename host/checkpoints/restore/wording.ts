/* What an agent is told of restores. It names paths and quotes no content. */
import type { AgentNote } from '../../contract/answer.js';
import { isSameState, type PathChange } from '../../contract/checkpoints/states.js';
import { inQuotes, oneLine } from '../../contract/quote.js';
import { forEachInSlices } from '../../storage/slices.js';
import { doneIn, reversed, type Journal } from './journals.js';
import { ownerOf, type Restore } from './ledger.js';
import { addAncestors } from './paths.js';

/** A restore that an agent has yet to hear of. Without its journal, only that much can be said. */
export interface Tiding {
  restore: Restore | undefined;
  journal: Journal | undefined;
  /** It was made in an ancestor, in the turns that the session shares. */
  isInherited?: boolean | undefined;
}

type Known = Tiding & { restore: Restore; journal: Journal };

const HEADING = '# Files were restored';
const MAX_PATHS_A_LIST = 50;
const MAX_CHARACTERS_A_LIST = 4000;
const MAX_SENTENCES = 20;
const MAX_WHAT_LENGTH = 1000;

function sentenceOf({ restore, isInherited }: Known, sessionId: string): string {
  const { kind, status, what = 'a change', fromTurn, isFromApproval } = restore;
  if (status === 'open') return 'A restore of files was cut short. Each path below may or may not have been changed.';
  if (status === 'abandoned') return 'The user undid a restore of files that had been cut short.';
  if (kind === 'undo') return 'The user undid an earlier restore or revert of files.';
  if (restore.branchId === sessionId) {
    const moment = isFromApproval ? 'when the plan was approved' : 'at this point';
    return `This session is a branch. The user restored files that the dropped turns had changed to how they were ${moment}.`;
  }
  if (restore.sessionId !== sessionId && !isInherited) {
    return 'The user restored files in another branch of this conversation, which shares this folder and may have changed more.';
  }
  if (kind === 'revert') return `The user reverted ${oneLine(what.slice(0, MAX_WHAT_LENGTH))}.`;
  if (kind === 'branch')
    return 'The user came back from another branch, and restored files to how this session left them.';
  const moment = isFromApproval ? `when the plan was approved in turn ${fromTurn}` : `before turn ${fromTurn}`;
  const branch =
    restore.branchId === undefined ? '' : ' A branch then went on in this folder, and may have changed more.';
  return `The user restored files to how they were ${moment} of this session. Your later changes to them are gone.${branch}`;
}

/** A new branch has never seen the files that were replaced, and is there to do the work again. */
function adviceOf(tidings: readonly Known[], sessionId: string, hasKept: boolean): string {
  const others = tidings.filter(({ restore }) => restore.branchId !== sessionId);
  if (others.length === 0 && tidings.length > 0) return hasKept ? 'Read a kept file before you rely on it.' : '';
  const isRejection = ({ restore, isInherited }: Known): boolean =>
    (restore.kind === 'before' || restore.kind === 'revert') &&
    (ownerOf(restore) === sessionId || isInherited === true);
  const advice = 'Your files have changed on disk. Read a file again before you rely on it.';
  return others.some(isRejection) ? `${advice} Redo nothing that was taken back unless the user asks for it.` : advice;
}

/** A folder goes without saying where something in it is named. */
async function listOf(title: string, paths: readonly string[]): Promise<string[]> {
  const folders = new Set<string>();
  await forEachInSlices(paths, (path) => addAncestors(folders, path));
  const named = paths.filter((path) => !folders.has(path));
  let characters = 0;
  const lines = named
    .slice(0, MAX_PATHS_A_LIST)
    .map((path) => `- ${inQuotes(path)}`)
    .filter((line) => (characters += line.length) <= MAX_CHARACTERS_A_LIST);
  if (lines.length < named.length) lines.push(`- and ${named.length - lines.length} more`);
  return named.length === 0 ? [] : [[title, ...lines].join('\n')];
}

/** An undo and the restore that it takes back are no news. A branch, though, expects the files of its own restore. */
function withoutUndone(tidings: readonly Known[], sessionId: string): Known[] {
  const standing = new Map<string, Known>();
  for (const tiding of tidings) {
    const undone = tiding.restore.status === 'done' ? standing.get(tiding.restore.undoes ?? '') : undefined;
    if (undone) standing.delete(undone.restore.id);
    if (!undone || undone.restore.branchId === sessionId) standing.set(tiding.restore.id, tiding);
  }
  return [...standing.values()];
}

async function netChangesOf(tidings: readonly Known[]): Promise<PathChange[]> {
  const net = new Map<string, PathChange>();
  const uncertain = new Set<string>();
  for (const { restore, journal } of tidings) {
    await forEachInSlices(doneIn(journal), (operation) => {
      const { path, before, after } = restore.status === 'abandoned' ? reversed(operation) : operation;
      net.set(path, { path, before: net.get(path)?.before ?? before, after });
      if (restore.status === 'open') uncertain.add(path);
    });
  }
  const changes: PathChange[] = [];
  await forEachInSlices(net.values(), (change) => {
    if (uncertain.has(change.path) || !isSameState(change.before, change.after)) changes.push(change);
  });
  return changes;
}

/** One note for all that a session's agent has missed, oldest first. Undefined if its files are as it knows them. */
export async function noteOf(tidings: readonly Tiding[], sessionId: string): Promise<AgentNote | undefined> {
  const known = tidings.filter(
    (tiding): tiding is Known => tiding.restore !== undefined && tiding.journal !== undefined,
  );
  const standing = withoutUndone(known, sessionId);
  const isExpected = (tiding: Known): boolean => tiding.restore.branchId === sessionId && !standing.includes(tiding);
  const changes = await netChangesOf(known.filter((tiding) => !isExpected(tiding)));
  const own = standing.findLast(({ restore }) => restore.kind !== 'undo' && ownerOf(restore) === sessionId);
  const isForBranch = own?.restore.branchId !== undefined;
  const isSomeUnknown = known.length < tidings.length;
  if (changes.length === 0 && !isSomeUnknown && !(isForBranch && own.journal.kept.length > 0)) return undefined;

  const changed = new Set(changes.map(({ path }) => path));
  const left = own?.journal.operations.filter(({ isLeft }) => isLeft).map(({ path }) => path) ?? [];
  const kept = left.concat(own?.journal.kept ?? []).filter((path) => !changed.has(path));
  const pathsWhere = (isGone: boolean): string[] =>
    changes.filter(({ after }) => (after.kind === 'absent') === isGone).map(({ path }) => path);
  const sentences = [...new Set(standing.map((tiding) => sentenceOf(tiding, sessionId)))].slice(-MAX_SENTENCES);
  if (isSomeUnknown) sentences.unshift('The user restored files some time ago. Which ones is no longer known.');
  const parts = [
    HEADING,
    sentences.join('\n'),
    ...(await listOf('Restored:', pathsWhere(false))),
    ...(await listOf('Removed:', pathsWhere(true))),
    ...(await listOf('Kept as they are now, because they were not chosen or could not be restored:', kept)),
    adviceOf(standing, sessionId, kept.length > 0),
  ];
  return { summary: 'Files were restored', text: parts.filter(Boolean).join('\n\n') };
}
