export type NoteLanguage = 'en' | 'zh';

/** One thing that the observer thought worth saying. */
export interface Note {
  id: string;
  /** One sentence. It is also the note's topic. */
  line: string;
  tag: 'know' | 'heads-up';
  /** Markdown. */
  explanation?: string | undefined;
  /** Words that were found in the conversation. */
  evidence?: string | undefined;
  language?: NoteLanguage | undefined;
  /** If absent, the explanation serves for any language. */
  explanationLanguage?: NoteLanguage | undefined;
  shownAt: number;
  turn?: number | undefined;
  origin: 'auto' | 'manual';
}

/** `asked` offers feedback after Dismiss, and `known` offers Undo. Both close by themselves. */
export const NOTE_STAGES = ['offer', 'explaining', 'explained', 'failed', 'asked', 'known'] as const;
export type NoteStage = (typeof NOTE_STAGES)[number];

export const NOTE_ACTIONS = [
  'expand',
  'known',
  'undo',
  'chat',
  'dismiss',
  'helpful',
  'irrelevant',
  'unclear',
  'newer',
] as const;
export type NoteAction = (typeof NOTE_ACTIONS)[number];

export const FEEDBACK_MS = 20_000;

export interface NoteProgress {
  stage: NoteStage;
  wasExpanded: boolean;
}

/** The note that is open in a session. */
export interface NoteView extends NoteProgress {
  note: Note;
  /** Milliseconds from when the host answered. */
  closesIn?: number | undefined;
  /** Arrived while this one was expanded. It opens once this one closes, or at the action `newer`. */
  newer?: Note | undefined;
}

/** Where an action leads, or undefined if it is not allowed from this stage. */
export function stageAfter(
  { stage, wasExpanded, newer }: NoteProgress & Pick<NoteView, 'newer'>,
  action: NoteAction,
  hasExplanation: boolean,
): NoteStage | 'closed' | undefined {
  const isReadable = stage !== 'asked' && stage !== 'known';
  switch (action) {
    case 'expand':
      if (stage !== 'offer' && stage !== 'failed') return undefined;
      return hasExplanation ? 'explained' : 'explaining';
    case 'known':
      return isReadable ? 'known' : undefined;
    case 'undo':
      if (stage !== 'known') return undefined;
      return wasExpanded && hasExplanation ? 'explained' : 'offer';
    case 'chat':
      return isReadable ? 'closed' : undefined;
    case 'newer':
      return newer && 'closed';
    case 'dismiss':
      return isReadable ? 'asked' : undefined;
    default:
      return stage === 'asked' && !(action === 'irrelevant' && wasExpanded) ? 'closed' : undefined;
  }
}
