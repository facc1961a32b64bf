import type { ChangedFile, HunkRange, LineCounts } from '../../../../host/contract/change-review/index.js';
import {
  compareLinesInSteps,
  countLines,
  splitLines,
  withoutMark,
} from '../../../../host/contract/change-review/lines.js';
import { ABSENT, type PathState } from '../../../../host/contract/checkpoints/states.js';
import { KitError } from '../../../../host/contract/errors.js';
import { fingerprint } from '../../../../host/contract/text.js';
import type { Work } from '../../../markdown/work.js';
import type { GivenFile } from './change-source.js';
import type { Contents } from './contents.js';

const PLAIN_MODE = 0o644;
const NOT_VALID = { en: 'What the panel was given is not valid.', zh: '传给面板的内容无效。' };

/** A page's script has no compiler to tell it. Null counts as left out. */
export function checkFiles(files: unknown): asserts files is readonly GivenFile[] {
  const refuse = (cause: string): never => {
    throw new KitError('INVALID_INPUT', cause, { words: NOT_VALID });
  };
  if (!Array.isArray(files)) return refuse('`files` must be an array.');
  const paths = new Set<unknown>();
  for (const [index, file] of (files as (Partial<Record<keyof GivenFile, unknown>> | null)[]).entries()) {
    if (typeof file?.path !== 'string' || file.path === '') refuse(`files[${index}] has no path.`);
    if (paths.has(file?.path)) refuse(`files[${index}] has the path of an earlier file.`);
    paths.add(file?.path);
    for (const name of ['before', 'after', 'formerPath'] as const)
      if (typeof (file?.[name] ?? '') !== 'string') refuse(`files[${index}].${name} must be a string.`);
  }
}

function statusOf({ formerPath }: GivenFile, before: PathState, after: PathState): ChangedFile['status'] {
  if (before.kind === 'absent') return 'added';
  if (after.kind === 'absent') return 'deleted';
  return formerPath ? 'renamed' : 'modified';
}

/** Puts the file's texts into `contents`. Its lines are not counted yet. */
export function toChangedFile(file: GivenFile, contents: Contents): ChangedFile {
  const stateOf = (text: string | undefined): PathState => {
    if (typeof text !== 'string') return ABSENT;
    const hash = fingerprint(text);
    contents.put(hash, { kind: 'text', text, encoding: 'utf-8' });
    return { kind: 'file', hash, size: text.length, mode: PLAIN_MODE, ...(file.isPrivate && { isPrivate: true }) };
  };
  const { path, formerPath, isGenerated } = file;
  const before = stateOf(file.before);
  const after = stateOf(file.after);
  const status = statusOf(file, before, after);
  return { path, formerPath: formerPath || undefined, isGenerated, before, after, status, added: 0, removed: 0 };
}

export function* countGivenLines({ before, after }: GivenFile): Work<LineCounts> {
  const linesOf = (text: string | undefined): string[] => splitLines(withoutMark(text ?? ''));
  return countLines((yield* compareLinesInSteps(linesOf(before), linesOf(after))).ranges);
}

function withoutHunks(before: string, after: string, hunks: readonly HunkRange[]): string {
  const body = withoutMark(after);
  const oldLines = splitLines(withoutMark(before));
  const newLines = splitLines(body);
  const parts = [after.slice(0, after.length - body.length)];
  let line = 0;
  for (const hunk of hunks) {
    parts.push(newLines.slice(line, hunk.after.start).join(''));
    parts.push(oldLines.slice(hunk.before.start, hunk.before.end).join(''));
    line = hunk.after.end;
  }
  return parts.join('') + newLines.slice(line).join('');
}

/** The file once some of its hunks, or all of its change, are taken back. */
export function reverted(file: GivenFile, hunks: readonly HunkRange[] | undefined): GivenFile {
  const { path, formerPath, before, after } = file;
  if (hunks && typeof before === 'string' && typeof after === 'string')
    return { ...file, after: withoutHunks(before, after, hunks) };
  return { ...file, path: formerPath || path, formerPath: undefined, after: before ?? undefined };
}
