import type { LineRange } from '../contract/plans/linked-files.js';

export interface FileAddress {
  /** The paths that it could mean, the likeliest first. */
  paths: string[];
  lines?: LineRange | undefined;
}

/** `#L2`, `#L2-L5`, `#L2C3-L5C1`, `#2-5` or `#line-2`. */
const FRAGMENT_LINES = /^(?:L|lines?[-=]?)?(\d+)(?:[C:,]\d+)?(?:[-–~]L?(\d+)(?:[C:,]\d+)?)?$/i;
/** `:2`, `:2:7` or `:2-5`, with either language's colon. */
const TRAILING_LINES = /[:：]L?(\d{1,9})(?:[:：]\d{1,9})?(?:[-–~]L?(\d{1,9}))?$/i;

function linesOf(match: RegExpExecArray | null): LineRange | undefined {
  if (!match) return undefined;
  const first = Math.max(1, Number(match[1]));
  const last = Math.max(1, Number(match[2] ?? first));
  return [Math.min(first, last), Math.max(first, last)];
}

/** A name may hold a percent sign that escapes nothing. */
function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Reads the address of a link to a file, as models write one. Touches no file. */
export function readFileAddress(address: string): FileAddress {
  const hash = address.lastIndexOf('#');
  const beforeFragment = hash < 0 ? address : address.slice(0, hash);
  const [beforeQuery = ''] = beforeFragment.split('?', 1);
  const trailing = TRAILING_LINES.exec(beforeQuery);
  const path = beforeQuery.slice(0, trailing?.index);
  const lines = linesOf(hash < 0 ? null : FRAGMENT_LINES.exec(address.slice(hash + 1))) ?? linesOf(trailing);
  // The whole address comes last, for a name such as `C#/Main.cs`.
  const spellings = [path, address.replace(TRAILING_LINES, '')].flatMap((each) => [decoded(each), each]);
  // macOS writes accented names in either form.
  const paths = spellings.flatMap((each) => [each, each.normalize('NFC'), each.normalize('NFD')]);
  return {
    paths: [...new Set(paths)].filter((each) => each !== ''),
    lines: lines ?? linesOf(TRAILING_LINES.exec(address)),
  };
}
