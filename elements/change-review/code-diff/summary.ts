import { isSameState } from '../../../host/contract/checkpoints/states.js';
import { SIDES, type LineEndings, type TextComparison } from '../compare/text-comparison.js';
import { hasSameBytes, isTextOnBothSides, textOf, type FileSide, type Sides } from './sides.js';
import type { CodeDiffStrings } from './strings.js';

/** One thing that the lines do not show. */
export interface Note {
  sentences: string[];
  /** A path that ends the note. */
  name?: string;
  /** It is about line endings, and may be followed by the button that shows or hides them. */
  isAboutEndings?: boolean;
}

const EXECUTABLE = 0o100;
const UNITS = ['B', 'KB', 'MB', 'GB'];

const note = (...sentences: (string | false)[]): Note[] => [{ sentences: sentences.filter((one) => one !== false) }];
const octal = (mode: number): string => (mode & 0o7777).toString(8).padStart(3, '0');

export function formatSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

export function sizeOf({ state }: FileSide): number | undefined {
  return state && 'size' in state ? state.size : undefined;
}

function sizeSentence(sides: Sides, strings: CodeDiffStrings): string | false {
  const [first, second] = SIDES.flatMap((side) => sizeOf(sides[side]) ?? []);
  if (first === undefined) return false;
  if (second === undefined || second === first) return strings.size(formatSize(first));
  const isClose = formatSize(first) === formatSize(second);
  const format = (bytes: number): string => (isClose ? `${bytes.toLocaleString('en')} B` : formatSize(bytes));
  return strings.sizes(format(first), format(second));
}

function skippedNotes(sides: Sides, strings: CodeDiffStrings): Note[] {
  const skipped = SIDES.filter((side) => sides[side].kind === 'skipped');
  const side = skipped.at(-1);
  const state = side && sides[side].state;
  if (!side || state?.kind !== 'skipped') return [];
  const word = strings.skipped[skipped.length > 1 ? 'both' : side];
  return note(word(strings.skipReasons[state.reason]), sizeSentence(sides, strings));
}

function kindNotes({ before, after }: Sides, strings: CodeDiffStrings): Note[] {
  if (before.kind === 'absent' && after.kind === 'folder') return note(strings.folderAdded);
  if (before.kind === 'folder' && after.kind === 'absent') return note(strings.folderDeleted);
  const kinds: Partial<Record<FileSide['kind'], string>> = strings.kinds;
  const [was, is] = [kinds[before.kind], kinds[after.kind]];
  return was && is && was !== is ? note(strings.replaced(was, is)) : [];
}

function linkNotes({ before, after }: Sides, strings: CodeDiffStrings): Note[] {
  const [was, is] = [before, after].map(({ state }) => (state?.kind === 'link' ? state.target : undefined));
  if (is !== undefined && is === was) return [{ sentences: [strings.linkSame], name: is }];
  const notes: Note[] = [];
  if (was !== undefined)
    notes.push({ sentences: [after.kind === 'absent' ? strings.linkDeleted : strings.linkWas], name: was });
  if (is !== undefined)
    notes.push({ sentences: [before.kind === 'absent' ? strings.linkAdded : strings.linkIs], name: is });
  return notes;
}

function modeNotes({ before, after }: Sides, strings: CodeDiffStrings): Note[] {
  const [was, is] = [before, after].map(({ state }) => (state && 'mode' in state ? state.mode : undefined));
  if (is === undefined) return [];
  const isExecutable = after.kind === 'file' && (is & EXECUTABLE) !== 0;
  if (was === undefined || before.kind !== after.kind)
    return isExecutable ? note(strings.newExecutable(octal(is))) : [];
  if (was === is) return [];
  const hasSwitched = after.kind === 'file' && ((was ^ is) & EXECUTABLE) !== 0;
  const effect = isExecutable ? strings.executable : strings.notExecutable;
  return note(strings.mode(octal(was), octal(is)), hasSwitched && effect);
}

function contentNotes(sides: Sides, strings: CodeDiffStrings): Note[] {
  const { before, after } = sides;
  const [was, is] = [before.content?.kind, after.content?.kind];
  const sizes = sizeSentence(sides, strings);
  if (was === 'oversized' || is === 'oversized') return note(strings.oversized, sizes);
  if (was === 'other-encoding' || is === 'other-encoding') {
    const side = was === 'other-encoding' ? 'before' : 'after';
    return note(strings.otherEncoding[(was ?? is) === (is ?? was) ? 'both' : side], sizes);
  }
  if (was === 'text' && is && is !== 'text') return note(strings.becameBinary, sizes);
  if (is === 'text' && was && was !== 'text') return note(strings.becameText, sizes);
  if (was === 'binary' || is === 'binary') {
    // Without the states, nothing tells whether the bytes differ.
    const changed = before.state || was !== is ? strings.binaryChanged : strings.binaryUnknown;
    const what = before.kind !== 'file' ? strings.binaryAdded : after.kind !== 'file' ? strings.binaryDeleted : changed;
    return note(what, sizes);
  }
  if (textOf(after) === '' && before.kind !== 'file') return note(strings.emptyAdded);
  if (textOf(before) === '' && after.kind !== 'file') return note(strings.emptyDeleted);
  return textOf(after) === '' && textOf(before) ? note(strings.emptied) : [];
}

function encodingOf({ content }: FileSide, strings: CodeDiffStrings): string | undefined {
  if (content?.kind !== 'text') return undefined;
  const name = (content.encoding || 'utf-8').toUpperCase();
  const hasMarkInText = content.text.startsWith('\uFEFF');
  if (name === 'UTF-8') return hasMarkInText ? strings.withMark(name) : name;
  if (hasMarkInText) return strings.withTwoMarks(name.replace('-BOM', ''));
  return name === 'UTF-8-BOM' ? strings.withMark('UTF-8') : name;
}

function endingNotes({ endings, isEndingsOnly, hidden }: TextComparison, strings: CodeDiffStrings): Note[] {
  const { before, after } = endings;
  const name = (ending: LineEndings): string => (ending === 'mixed' ? strings.mixedEndings : ending);
  if (before === after) return isEndingsOnly ? note(strings.someEndings, strings.sameText) : [];
  if (before === 'none' || after === 'none') return [];
  const sentences = [strings.endings(name(before), name(after))];
  if (isEndingsOnly) sentences.push(strings.sameText);
  else if (hidden === 'endings') sentences.push(strings.endingsHidden);
  return [{ sentences, isAboutEndings: true }];
}

function textNotes(sides: Sides, comparison: TextComparison, strings: CodeDiffStrings): Note[] {
  const { counts, ranges, hidden, isCoarse } = comparison;
  const isSameText = counts.added + counts.removed === 0;
  const [was, is] = [encodingOf(sides.before, strings), encodingOf(sides.after, strings)];
  const isAllHidden = hidden === 'whitespace' && ranges.length === 0 && !isSameText;
  return [
    ...(was && is && was !== is ? note(strings.encoding(was, is), isSameText && strings.sameText) : []),
    ...endingNotes(comparison, strings),
    ...(isAllHidden ? note(strings.onlyWhitespace) : []),
    ...(isCoarse ? note(strings.coarse) : []),
  ];
}

function isUnchanged(sides: Sides): boolean {
  const { before, after } = sides;
  if (before.state && after.state) return isSameState(before.state, after.state);
  return isTextOnBothSides(sides) && textOf(before) === textOf(after);
}

interface Shown {
  sides: Sides;
  formerPath: string | undefined;
  comparison: TextComparison | undefined;
}

/** Says what changed, apart from lines and pictures. */
export function notesOf({ sides, formerPath, comparison }: Shown, strings: CodeDiffStrings): Note[] {
  if (SIDES.every((side) => sides[side].kind === 'absent' && !sides[side].state)) return note(strings.nothingGiven);
  const notes = [
    ...(formerPath === undefined ? [] : [{ sentences: [strings.renamedFrom], name: formerPath }]),
    ...skippedNotes(sides, strings),
    ...kindNotes(sides, strings),
    ...linkNotes(sides, strings),
    ...modeNotes(sides, strings),
    ...(hasSameBytes(sides) ? [] : contentNotes(sides, strings)),
    ...(comparison ? textNotes(sides, comparison, strings) : []),
  ];
  if (notes.length === 0) return isUnchanged(sides) ? note(strings.unchanged) : [];
  return hasSameBytes(sides) ? [...notes, ...note(strings.sameContent)] : notes;
}
