import { isComposing, isTextField } from '../foundation/focus.js';
import type { FeedbackController } from './feedback-controller.js';
import type { FeedbackStrings } from './strings.js';

type FeedbackMeaning = keyof FeedbackStrings['keys'];

/** Returns false to leave the key to the browser. */
type Action = (event: KeyboardEvent) => unknown;

/** One row of the list that `?` opens, and what its keys do. */
export interface Shortcut<Meaning extends string = FeedbackMeaning> {
  meaning: Meaning;
  /** By `event.key`, in lower case. */
  actions?: Record<string, Action>;
  /** The keys as the list shows them, where they are not those of `actions`. */
  labels?: string[];
}

export interface KeyboardOptions<Meaning extends string> {
  /** The surface's keys, which pick a passage. */
  picking: readonly Shortcut[];
  /** The element's own keys. */
  own?: () => readonly Shortcut<Meaning>[];
  /** Ctrl+Enter outside a comment. By default it sends the feedback. */
  onSend?: (isInTextField: boolean) => unknown;
  /** Closes the element's topmost layer, and returns whether there was one. */
  closeLayer?: () => boolean;
}

const PARTS_OF_SEND_KEY = ['Control', 'Meta', 'Enter'];

/** A key that scrolls, pressed where nothing does. The browser scrolls whatever has focus once it has been handled. */
function isForSurface(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (event.key === 'PageDown' || event.key === 'PageUp')
    return target instanceof Element && target.matches('.frame, :is(.header, .toolbar, .notices) *');
  return target === event.currentTarget && [' ', 'ArrowDown', 'ArrowUp', 'Home', 'End'].includes(event.key);
}

/** The keys of a feedback session. They are the same for every subject. */
export class Keyboard<Meaning extends string = never> {
  constructor(
    private readonly feedback: FeedbackController,
    private readonly options: KeyboardOptions<Meaning>,
  ) {}

  get shortcuts(): Shortcut<Meaning | FeedbackMeaning>[] {
    const { feedback } = this;
    const { session } = feedback;
    return [
      ...this.options.picking,
      { meaning: 'comment', actions: { c: () => session.comment('comment') } },
      { meaning: 'replace', actions: { r: () => session.comment('replace') } },
      { meaning: 'delete', actions: { d: () => session.comment('delete') } },
      { meaning: 'question', actions: { q: () => session.comment('question') } },
      { meaning: 'undo', actions: { u: () => session.undo() } },
      { meaning: 'nextComment', actions: { ']': () => session.stepComment(1), '[': () => session.stepComment(-1) } },
      { meaning: 'note', actions: { g: () => feedback.focus('note') } },
      ...(this.options.own?.() ?? []),
      { meaning: 'send', labels: ['Ctrl/⌘', 'Enter'] },
      { meaning: 'escape', labels: ['Esc'] },
      { meaning: 'help', actions: { '?': () => feedback.toggleHelp() } },
    ];
  }

  /** Listens for `keydown` on the element's frame. */
  handleEvent(event: KeyboardEvent): void {
    if (isComposing(event) || this.#run(event) === false) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #run(event: KeyboardEvent): unknown {
    const [target] = event.composedPath();
    const isInEditor = target instanceof Element && target.closest('.editor') !== null;
    if (!isTextField(target) && this.feedback.keeper.absorbs(event)) return true;
    const isSendKey = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    // A key that is held down must not go on to send the feedback, or to answer the next version.
    if (event.repeat && (isSendKey || (event.key === 'Enter' && target instanceof HTMLButtonElement))) return true;
    if (isSendKey) return isInEditor ? this.#saveComment() : this.#send(isTextField(target));
    if (!PARTS_OF_SEND_KEY.includes(event.key)) this.feedback.guard.noteOtherInput();
    if (event.key === 'Escape') return this.#escape(isInEditor, target instanceof HTMLTextAreaElement);
    // Some layouts type brackets with AltGr, which reads as Ctrl and Alt.
    const hasModifier = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (hasModifier || isTextField(target)) return false;
    if (isForSurface(event)) this.feedback.session.surface.focus();
    const key = event.key.toLowerCase();
    const action = this.shortcuts.find(({ actions = {} }) => Object.hasOwn(actions, key))?.actions?.[key];
    return action ? action(event) : false;
  }

  #escape(isInEditor: boolean, isInTextBox: boolean): unknown {
    const { feedback } = this;
    const { surface } = feedback.session;
    if (feedback.showsHelp) return feedback.toggleHelp();
    // Escape never costs words: it saves them, and drops only an empty comment.
    if (isInEditor) return feedback.session.closeEditor('save');
    if (isInTextBox) return feedback.focus('surface');
    if (!surface.hasPick) return this.options.closeLayer?.() ?? false;
    surface.clearPick();
    return feedback.focus('surface');
  }

  #saveComment(): unknown {
    const { session, guard } = this.feedback;
    if (session.draft.refuseUnchanged() || session.draft.isEditorEmpty) return true;
    guard.useShortcut();
    return session.closeEditor('save');
  }

  #send(isInTextField: boolean): unknown {
    return this.options.onSend ? this.options.onSend(isInTextField) : this.feedback.session.send();
  }
}
