import { versionOf, type ChangedFile } from '../../../host/contract/change-review/index.js';
import { ABSENT, type PathState } from '../../../host/contract/checkpoints/states.js';
import type { Anchor, FeedbackComment } from '../../../host/contract/feedback/comments.js';
import { fingerprint } from '../../../host/contract/text.js';
import type { Placed } from '../../feedback/placed.js';
import type { LinePick, Side } from '../code-diff/types.js';
import type { CurrentFiles } from './comments/current-files.js';
import { isUnquoted } from './comments/line-anchor.js';
import type { LineTracker } from './comments/line-tracker.js';

export interface Card {
  placed: Placed;
  isSent: boolean;
  /** The lines that it stands under. Without them it stands above the file's code. */
  pick?: LinePick | undefined;
  /** Its own lines are not in this diff, and `pick` is where they would be. */
  isNearby?: boolean;
}

/** One file on screen, with its comments. */
export interface Section {
  file: ChangedFile;
  /** The scope on screen did not change it. It is there for its comments, with one text on both sides. */
  isOutside: boolean;
  cards: readonly Card[];
}

const NO_CARDS: readonly Card[] = [];
const viewedIds = new WeakMap<ChangedFile, string>();

/** Names one change of one file, so that its mark does not pass to the next. */
export function viewedIdOf(file: ChangedFile): string {
  const id = viewedIds.get(file) ?? fingerprint(`${file.path}\n${versionOf(file)}`);
  viewedIds.set(file, id);
  return id;
}

export function hashOf(state: PathState): string | undefined {
  return state.kind === 'file' ? state.hash : undefined;
}

function outsideFile(anchor: Anchor, current: CurrentFiles | undefined): ChangedFile {
  const now = current?.find(anchor);
  const isPrivate = isUnquoted(anchor) || undefined;
  // A file that is gone is shown as the comment saw it.
  const seen: PathState = anchor.whole ? ABSENT : { kind: 'file', hash: anchor.version, size: 0, mode: 0, isPrivate };
  const state = now?.state.kind === 'file' ? now.state : seen;
  const status = now?.state.kind === 'absent' ? 'deleted' : 'modified';
  const path = now?.path ?? anchor.document?.path ?? '';
  return { path, before: state, after: state, status, added: 0, removed: 0 };
}

/** A comment stands on its own side if its lines are there, else on the other side, else near where they were. */
function locate(
  comment: FeedbackComment,
  { file, isOutside }: Omit<Section, 'cards'>,
  tracker: LineTracker,
): Pick<Card, 'pick' | 'isNearby'> | 'pending' {
  if (comment.anchor.whole) return {};
  const own = comment.anchor.document?.side ?? 'after';
  const sides: Side[] = isOutside ? ['after'] : [own, own === 'after' ? 'before' : 'after'];
  let nearby: LinePick | undefined;
  for (const side of sides) {
    const hash = hashOf(file[side]);
    const followed = hash === undefined ? 'unknown' : tracker.follow(comment, hash);
    if (followed === 'pending') return followed;
    if (followed === 'unknown') continue;
    const { status, lines } = followed;
    const isFound = status === 'unchanged' || (status === 'changed' && side === 'after' && own === 'after');
    if (isFound) return { pick: { side, first: lines.start + 1, last: lines.end } };
    const line = Math.max(1, lines.end);
    nearby ??= { side, first: line, last: line };
  }
  return { pick: nearby, isNearby: nearby !== undefined };
}

function byPlace({ pick: a }: Card, { pick: b }: Card): number {
  return (a?.last ?? 0) - (b?.last ?? 0);
}

/** The scope's files, and after them any other file that has a comment. */
export function layOut(
  files: readonly ChangedFile[],
  comments: readonly Pick<Card, 'placed' | 'isSent'>[],
  current: CurrentFiles | undefined,
  tracker: LineTracker,
): Section[] {
  const sections = files.map((file): Section => ({ file, isOutside: false, cards: NO_CARDS }));
  if (comments.length === 0) return sections;
  const byPath = new Map(sections.map((section) => [section.file.path, section]));
  const byFormerPath = new Map(sections.map((section) => [section.file.formerPath, section]));
  const sectionOf = (anchor: Anchor): Section => {
    const { path = '', side } = anchor.document ?? {};
    const named = side === 'before' ? (byFormerPath.get(path) ?? byPath.get(path)) : byPath.get(path);
    const known = named ?? byFormerPath.get(path) ?? byPath.get(current?.find(anchor)?.path ?? path);
    if (known) return known;
    const outside = { file: outsideFile(anchor, current), isOutside: true, cards: NO_CARDS };
    sections.push(outside);
    byPath.set(outside.file.path, outside);
    return outside;
  };

  const cardsOf = new Map<Section, Card[]>();
  // A comment on lines says which text to show of a file that is gone.
  const linesFirst = [...comments].sort(
    (a, b) => Number(a.placed.comment.anchor.whole ?? 0) - Number(b.placed.comment.anchor.whole ?? 0),
  );
  for (const item of linesFirst) {
    const section = sectionOf(item.placed.comment.anchor);
    const place = locate(item.placed.comment, section, tracker);
    const cards = cardsOf.get(section) ?? [];
    cardsOf.set(section, cards);
    if (place !== 'pending') cards.push({ ...item, ...place });
  }
  for (const [section, cards] of cardsOf) section.cards = cards.sort(byPlace);
  return sections;
}
