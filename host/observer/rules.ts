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
  /** The last turn in which a note appeared. */
  notedTurn?: number | undefined;
  /** `lost` after damage, when the turn under way may have had all its checks. */
  checks?: { turn: number; count: number } | 'lost' | undefined;
  /** Notes ignored in a row. */
  ignored: number;
  /** Due checks still to leave out. */
  toSkip: number;
}

export interface Step {
  turn: number;
  step: number;
  hasDisplay: boolean;
  isBusy: boolean;
  now: number;
}

/** `check`, or the first gate that is shut. */
export type StepOutcome =
  'check' | 'no-display' | 'not-due' | 'note-open' | 'noted' | 'busy' | 'turn-limit' | 'backoff';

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

/** Time closes a note only here, so that no timer has to survive a restart. */
function openAt({ open }: Watch, now: number): OpenNote | undefined {
  return open && (open.closesAt ?? Infinity) > now ? open : undefined;
}

/** The main loop is sending a request. A check that is allowed is counted at once, however it ends. */
export function onStep(
  watch: Watch,
  { turn, step, hasDisplay, isBusy, now }: Step,
  { interval, checksPerTurn }: Pick<ObserverSettings, 'interval' | 'checksPerTurn'>,
): [Watch, StepOutcome] {
  const open = openAt(watch, now);
  const checks = watch.checks === 'lost' ? { turn, count: checksPerTurn } : watch.checks;
  const count = checks?.turn === turn ? checks.count : 0;
  if (!hasDisplay) return [watch, 'no-display'];
  if (!isDue(step, interval)) return [watch, 'not-due'];
  // A note that only offers Undo has been dealt with.
  if (open && open.stage !== 'known') return [watch, 'note-open'];
  if (watch.notedTurn === turn) return [watch, 'noted'];
  if (isBusy) return [watch, 'busy'];
  if (checksPerTurn > 0 && count >= checksPerTurn)
    return [checks === watch.checks ? watch : { ...watch, checks }, 'turn-limit'];
  if (watch.toSkip > 0) return [{ ...watch, toSkip: watch.toSkip - 1 }, 'backoff'];
  return [{ ...watch, checks: { turn, count: count + 1 } }, 'check'];
}

/** `turn` is the one in which the note arrives, which may be later than the one that it is about. */
export function onNote(watch: Watch, note: Note, turn: number | undefined): Watch {
  const open: OpenNote = { noteId: note.id, stage: 'offer', wasExpanded: false, inputs: 0 };
  return { ...watch, notes: [...watch.notes, note], open, notedTurn: turn };
}

export function onTurnStart(watch: Watch): Watch {
  return watch.open?.closesAt === undefined ? watch : { ...watch, open: undefined };
}

/** The person sent a message. */
export function onInput(watch: Watch): Watch {
  const { open } = watch;
  if (open?.stage !== 'offer') return watch;
  if (open.inputs + 1 < INPUTS_TO_IGNORE) return { ...watch, open: { ...open, inputs: open.inputs + 1 } };
  if (noteOf(watch, open.noteId)?.origin === 'manual') return { ...watch, open: undefined };
  return { ...watch, open: undefined, ignored: watch.ignored + 1, toSkip: skipAfter(watch.ignored + 1) };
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
  const open = openAt(watch, now);
  const note = open && noteOf(watch, open.noteId);
  if (!note) return undefined;
  const stage = open.stage === 'explaining' && !isExplaining ? 'failed' : open.stage;
  return { note, stage, wasExpanded: open.wasExpanded, closesIn: open.closesAt && open.closesAt - now };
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
  if (stage === 'closed') return { ...onInterest(watch), open: undefined };
  const open: OpenNote = {
    noteId: act.noteId,
    stage,
    wasExpanded: view.wasExpanded || act.action === 'expand',
    inputs: 0,
    closesAt: stage === 'asked' || stage === 'known' ? act.now + FEEDBACK_MS : undefined,
  };
  return { ...onInterest(watch), open };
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
