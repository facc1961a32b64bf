import type { FileContent, PathState } from '../../../host/contract/checkpoints/states.js';
import { isTooLong, SIDES, type BySide, type Side } from '../compare/text-comparison.js';
import type { FileChange } from './types.js';

/** What the element is given. */
export interface Given {
  original: string | FileContent | undefined;
  modified: string | FileContent | undefined;
  change: FileChange | undefined;
}

export interface FileSide {
  kind: PathState['kind'];
  state: PathState | undefined;
  /** Absent for anything but a file, and for one that is still loading. */
  content: FileContent | undefined;
}

export type Sides = BySide<FileSide>;

/** `before` and `after` are taken: every element has methods of those names. */
const PROPERTIES = { before: 'original', after: 'modified' } as const;

function isContent(value: unknown): boolean {
  const { kind, text, data, mediaType } = value as Partial<Record<string, unknown>>;
  if (kind === 'text') return typeof text === 'string';
  if (kind === 'picture') return typeof data === 'string' && typeof mediaType === 'string';
  return kind === 'binary' || kind === 'other-encoding' || kind === 'oversized';
}

/** A script may set anything. */
export function invalidProperty(given: Given): keyof Given | undefined {
  const isValid = (value: unknown): boolean => (value ?? '') === '' || typeof value === 'string' || isContent(value);
  const hasState = (side: Side): boolean => Boolean((given.change?.[side] as Partial<PathState> | undefined)?.kind);
  if (given.change && !SIDES.every(hasState)) return 'change';
  return Object.values(PROPERTIES).find((name) => !isValid(given[name]));
}

function contentOf(given: string | FileContent | undefined): FileContent | undefined {
  const content: FileContent | undefined =
    typeof given === 'string' ? { kind: 'text', text: given, encoding: 'utf-8' } : (given ?? undefined);
  return content?.kind === 'text' && isTooLong(content.text) ? { kind: 'oversized' } : content;
}

export function sidesOf(given: Given): Sides {
  const sideOf = (side: Side): FileSide => {
    const state = given.change?.[side];
    const content = contentOf(given[PROPERTIES[side]]);
    const kind = state?.kind ?? (content ? 'file' : 'absent');
    return { kind, state, content: kind === 'file' ? content : undefined };
  };
  return { before: sideOf('before'), after: sideOf('after') };
}

export function hasSameBytes({ before: { state: before }, after: { state: after } }: Sides): boolean {
  return before?.kind === 'file' && after?.kind === 'file' && before.hash === after.hash;
}

/** A side's content is still to come, and there would be something to show with it. */
export function isLoading(sides: Sides): boolean {
  if (hasSameBytes(sides) || SIDES.some((side) => sides[side].kind === 'skipped')) return false;
  return SIDES.some((side) => sides[side].kind === 'file' && !sides[side].content);
}

export function textOf({ content }: FileSide): string | undefined {
  return content?.kind === 'text' ? content.text : undefined;
}

export function isTextOnBothSides({ before, after }: Sides): boolean {
  return textOf(before) !== undefined && textOf(after) !== undefined;
}

/** The texts to compare. A side whose lines are unknown must not pass for an empty one, so then there are none. */
export function textsOf(sides: Sides): BySide<string> | undefined {
  const isUnknown = ({ kind, content }: FileSide): boolean =>
    kind === 'skipped' || (kind === 'file' && (!content || content.kind === 'oversized'));
  const [before, after] = [textOf(sides.before), textOf(sides.after)];
  if (isUnknown(sides.before) || isUnknown(sides.after) || (before ?? after) === undefined) return undefined;
  return { before: before ?? '', after: after ?? '' };
}
