// When to check, and what becomes of a note. Pure: each rule returns the state that it was given if nothing changes.
import {
  FEEDBACK_MS,
  stageAfter,
  type Note,
  type NoteAction,
  type NoteLanguage,
  type NoteProgress,
  type NoteView,
  type ObserverSettings,
} from '../contract/observer/index.js';

export interface OpenNote extends NoteProgress {
  noteId: string;
  /** How many of the person's messages have passed it by. */
  inputs: number;
  closesAt?: number | undefined;
}

/** One session, as the rules see it. */
export interface Watch {
  /** Oldest first. */
  notes: Note[];
  open?: OpenNote | undefined;
  /** A note that came while the open one was expanded, and waits behind it. */
  newer?: OpenNote | undefined;
  /** The last turn in which a note appeared. */
  notedTurn?: number | undefined;
  /** `lost` after damage, when the turn under way may have had all its checks. */
  checks?: { turn: number; count: number } | 'lost' | undefined;
  /** Notes ignored in a row. */
  ignored: number;
  /** Due checks still to leave out. */
  toSkip: number;
}

/** When a check may run. */
export interface Occasion {
  turn: number;
  /** The step whose request is being sent, or the end of a turn that changed files. */
  step: number | 'end';
  hasDisplay: boolean;
  isBusy: boolean;
  now: number;
}

/** `check`, or the first gate that is shut. */
export type Verdict = 'check' | 'not-due' | 'note-open' | 'noted' | 'busy' | 'no-display' | 'turn-limit' | 'backoff';

type Schedule = Pick<ObserverSettings, 'interval' | 'checkAtTurnEnd' | 'checksPerTurn'>;

export const NEW_WATCH: Readonly<Watch> = { notes: [], ignored: 0, toSkip: 0 };

const INPUTS_TO_IGNORE = 2;
const IGNORES_BEFORE_BACKOFF = 3;
const MAX_SKIP = 16;

export function isDue(step: number, interval: number): boolean {
  return step > 1 && (step - 1) % interval === 0;
}

function skipAfter(ignored: number): number {
  return ignored < IGNORES_BEFORE_BACKOFF ? 0 : Math.min(2 ** (ignored - IGNORES_BEFORE_BACKOFF), MAX_SKIP);
}

function withoutOpenNote(watch: Watch): Watch {
  return { ...watch, open: watch.newer, newer: undefined };
}

/** Time closes a note only here, so that no timer has to survive a restart. */
function asOf(watch: Watch, now: number): Watch {
  return (watch.open?.closesAt ?? Infinity) > now ? watch : withoutOpenNote(watch);
}

function isExpanded(open: OpenNote | undefined): boolean {
  return open?.stage === 'explaining' || open?.stage === 'explained' || open?.stage === 'failed';
}

function whyNotAtStep(watch: Watch, turn: number, now: number): Verdict | undefined {
  const { open, newer } = asOf(watch, now);
  // A note that was expanded, or only offers Undo, has been read.
  if (newer || open?.stage === 'offer' || open?.stage === 'asked') return 'note-open';
  return watch.notedTurn === turn ? 'noted' : undefined;
}

/** No later check will make up for this one, so a note about an earlier turn does not stand in its way. */
function whyNotAtEnd({ notes, checks }: Watch, turn: number): Verdict | undefined {
  const wasReadByLaterCheck = typeof checks === 'object' && checks.turn > turn;
  if (wasReadByLaterCheck) return 'not-due';
  return notes.some((note) => note.turn === turn) ? 'noted' : undefined;
}

/** A check that is allowed is counted at once, however it ends. */
export function onOccasion(
  watch: Watch,
  { turn, step, hasDisplay, isBusy, now }: Occasion,
  { interval, checkAtTurnEnd = true, checksPerTurn }: Schedule,
): [Watch, Verdict] {
  const checks = watch.checks === 'lost' ? { turn, count: checksPerTurn } : watch.checks;
  const count = checks?.turn === turn ? checks.count : 0;
  if (!(step === 'end' ? checkAtTurnEnd : isDue(step, interval))) return [watch, 'not-due'];
  const whyNot = step === 'end' ? whyNotAtEnd(watch, turn) : whyNotAtStep(watch, turn, now);
  if (whyNot) return [watch, whyNot];
  if (isBusy) return [watch, 'busy'];
  if (!hasDisplay) return [watch, 'no-display'];
  if (checksPerTurn > 0 && count >= checksPerTurn)
    return [checks === watch.checks ? watch : { ...watch, checks }, 'turn-limit'];
  if (watch.toSkip > 0) return [{ ...watch, toSkip: watch.toSkip - 1 }, 'backoff'];
  return [{ ...watch, checks: { turn, count: count + 1 } }, 'check'];
}

/** Where the note that is not yet read stands. There is at most one. */
function unreadIn({ open, newer }: Watch): 'open' | 'newer' | undefined {
  if (newer) return 'newer';
  return open?.stage === 'offer' ? 'open' : undefined;
}

function afterIgnoring(watch: Watch, { noteId }: OpenNote): Watch {
  if (noteOf(watch, noteId)?.origin === 'manual') return watch;
  return { ...watch, ignored: watch.ignored + 1, toSkip: skipAfter(watch.ignored + 1) };
}

/** `turn` is the one whose single note this is, which may be later than the one that it is about. */
export function onNote(watch: Watch, note: Note, turn: number | undefined): Watch {
  const offer: OpenNote = { noteId: note.id, stage: 'offer', wasExpanded: false, inputs: 0 };
  const noted = { ...watch, notes: [...watch.notes, note], notedTurn: turn };
  if (note.origin === 'manual') return { ...noted, open: offer, newer: undefined };

  const place = unreadIn(watch);
  const replaced = place && watch[place];
  // Otherwise a note at the end of every turn would replace each before its second message, and never back off.
  const counted = replaced && replaced.inputs > 0 ? afterIgnoring(noted, replaced) : noted;
  return isExpanded(watch.open) ? { ...counted, newer: offer } : { ...counted, open: offer, newer: undefined };
}

export function onTurnStart(watch: Watch): Watch {
  return watch.open?.closesAt === undefined ? watch : withoutOpenNote(watch);
}

/** The person sent a message. */
export function onInput(watch: Watch): Watch {
  const place = unreadIn(watch);
  const unread = place && watch[place];
  if (!unread) return watch;
  if (unread.inputs + 1 < INPUTS_TO_IGNORE) return { ...watch, [place]: { ...unread, inputs: unread.inputs + 1 } };
  return { ...afterIgnoring(watch, unread), [place]: undefined };
}

/** The person showed interest, which ends the backoff. */
export function onInterest(watch: Watch): Watch {
  return watch.ignored + watch.toSkip === 0 ? watch : { ...watch, ignored: 0, toSkip: 0 };
}

export function noteOf({ notes }: Watch, noteId: string): Note | undefined {
  return notes.findLast(({ id }) => id === noteId);
}

export interface Moment {
  now: number;
  /** Whether an explanation of the open note is being written. */
  isExplaining: boolean;
}

/** What to show. An explanation that nobody is writing, as after a restart, has failed. */
export function viewOf(watch: Watch, { now, isExplaining }: Moment): NoteView | undefined {
  const { open, newer } = asOf(watch, now);
  const note = open && noteOf(watch, open.noteId);
  if (!note) return undefined;
  const stage = open.stage === 'explaining' && !isExplaining ? 'failed' : open.stage;
  const closesIn = open.closesAt && open.closesAt - now;
  return { note, stage, wasExpanded: open.wasExpanded, closesIn, newer: newer && noteOf(watch, newer.noteId) };
}

export interface Act extends Moment {
  noteId: string;
  action: NoteAction;
  language: NoteLanguage;
}

export function onAction(watch: Watch, act: Act): Watch {
  const view = viewOf(watch, act);
  if (view?.note.id !== act.noteId) return watch;
  const { explanation, explanationLanguage = act.language } = view.note;
  const stage = stageAfter(view, act.action, explanation !== undefined && explanationLanguage === act.language);
  if (!stage) return watch;
  const heeded = onInterest(asOf(watch, act.now));
  if (stage === 'closed') return withoutOpenNote(heeded);
  const open: OpenNote = {
    noteId: act.noteId,
    stage,
    wasExpanded: view.wasExpanded || act.action === 'expand',
    inputs: 0,
    closesAt: stage === 'asked' || stage === 'known' ? act.now + FEEDBACK_MS : undefined,
  };
  return { ...heeded, open };
}

/** An explanation is kept even if its note has been closed since, as it was paid for. */
export function onExplained(watch: Watch, noteId: string, explanation: string, language: NoteLanguage): Watch {
  const { open } = watch;
  return {
    ...watch,
    notes: watch.notes.map((note) =>
      note.id === noteId ? { ...note, explanation, explanationLanguage: language } : note,
    ),
    open: open?.noteId === noteId && open.stage === 'explaining' ? { ...open, stage: 'explained' } : open,
  };
}
