import type { ReactiveController, ReactiveElement } from 'lit';
import { focusedElement, isTextField } from '../foundation/focus.js';
import type { FeedbackSession } from './session.js';

export const EDITOR_BOX = '.editor textarea';

/** How long the person may take to go on typing, and how long a pause shows that they have stopped. */
const FIRST_KEY_MS = 5000;
const NEXT_KEY_MS = 2500;
/** Keys that nobody presses in the middle of a sentence. */
const DELIBERATE_KEYS = ['Escape', 'Tab', 'PageDown', 'PageUp', 'ArrowDown', 'ArrowUp'];

/** Typing whose box went away under it. */
interface Interruption {
  /** The comment that was being written, if it was one. */
  commentId: string | undefined;
  caret: number | undefined;
  typed: string[];
  until: number;
}

/** The last thing done in any panel, if it was typing. A runtime may mount a new element for each round. */
let lastTyping: { at: number; commentId: string | undefined } | undefined;

function canHoldFocus(element: Element): boolean {
  return element.getClientRects().length > 0 && !element.closest('[inert]');
}

/** Keeps focus in a panel while its content changes, and keeps words that lost their box from acting as shortcuts. */
export class FocusKeeper implements ReactiveController {
  #focusedAtUpdate: HTMLElement | undefined;
  #focusedBeforePanel: HTMLElement | undefined;
  /** The comment whose editor was there after the last update. */
  #openEditor: string | undefined;
  #interruption: Interruption | undefined;
  #moves = 0;

  constructor(
    private readonly host: ReactiveElement,
    private readonly session: Pick<FeedbackSession, 'draft' | 'surface' | 'activate'>,
  ) {
    host.addController(this);
    host.addEventListener('pointerdown', () => this.#endInterruption());
    host.addEventListener('wheel', () => this.#endInterruption(), { passive: true });
    for (const type of ['keydown', 'click']) host.addEventListener(type, () => (lastTyping = undefined), true);
    host.addEventListener('input', () => this.#noteTyping());
  }

  /** Focus in slotted content is not the panel's. */
  get #focused(): HTMLElement | undefined {
    return this.host.shadowRoot ? focusedElement(this.host.shadowRoot) : undefined;
  }

  /**
   * Takes focus for a panel that has just appeared, unless the person is using something else, and gives it back
   * when the panel goes. `interrupts` says that it took the place of a box with words in it.
   */
  takeIfFree(interrupts: boolean): void {
    const focused = focusedElement() ?? document.body;
    const isBox = focused instanceof HTMLTextAreaElement;
    const isWriting = isBox && focused.value !== '' && !focused.readOnly;
    const isFree = focused.contains(this.host) || focused === document.body || (isBox && !isWriting);
    if (!isFree && canHoldFocus(focused)) return;
    this.#focusedBeforePanel = focused;
    const typing = lastTyping && performance.now() - lastTyping.at < NEXT_KEY_MS ? lastTyping : undefined;
    if (interrupts || isWriting || typing) this.#interrupt(typing?.commentId, undefined);
    this.session.surface.focus();
  }

  /** Returns whether a key outside a text box is the rest of interrupted typing, and so must do nothing. */
  absorbs(event: KeyboardEvent): boolean {
    const interruption = this.#interruption;
    if (!interruption) return false;
    const { key } = event;
    if (performance.now() > interruption.until || DELIBERATE_KEYS.includes(key)) {
      this.#endInterruption();
      return false;
    }
    interruption.until = performance.now() + NEXT_KEY_MS;
    // The browser's own shortcuts still work.
    if (event.ctrlKey || event.metaKey) return key === 'Enter';
    if (key === 'Backspace') interruption.typed.pop();
    else if (key === 'Enter') interruption.typed.push('\n');
    else if (key.length === 1) interruption.typed.push(key);
    else return false;
    return true;
  }

  /** Runs a move of focus that the person asked for. A box that closes meanwhile has interrupted nothing. */
  async during(move: () => Promise<void>): Promise<void> {
    this.#moves++;
    await move().finally(() => this.#moves--);
    this.#endInterruption();
  }

  hostUpdate(): void {
    this.#focusedAtUpdate = this.#moves === 0 ? this.#focused : undefined;
  }

  hostUpdated(): void {
    const focused = this.#focusedAtUpdate;
    // A card can take focus only once the elements around it have rendered too.
    void this.host.updateComplete.then(() => this.#follow(focused));
  }

  hostDisconnected(): void {
    const previous = this.#focusedBeforePanel;
    requestAnimationFrame(() => {
      if (document.activeElement === document.body) previous?.focus({ preventScroll: true });
    });
  }

  #follow(focused: HTMLElement | undefined): void {
    if (!this.host.isConnected) return;
    const editor = this.host.renderRoot.querySelector<HTMLTextAreaElement>(EDITOR_BOX);
    const lastEditor = this.#openEditor;
    this.#openEditor = editor ? this.session.draft.editing : undefined;
    if (this.#moves > 0) return;
    if (focused && focusedElement() === document.body) this.#rescue(focused, lastEditor);
    const isReopened = this.#openEditor !== lastEditor || this.#openEditor === this.#interruption?.commentId;
    if (editor && isReopened && this.#focused && !isTextField(this.#focused)) this.#resumeIn(editor);
  }

  /** Focus has fallen to the page, because its element was moved or removed. */
  #rescue(focused: HTMLElement, editorId: string | undefined): void {
    focused.focus({ preventScroll: true });
    if (this.#focused) return;
    if (focused instanceof HTMLTextAreaElement)
      this.#interrupt(focused.matches(EDITOR_BOX) ? editorId : undefined, focused.selectionEnd);
    this.session.surface.focus();
  }

  #resumeIn(editor: HTMLTextAreaElement): void {
    editor.focus({ preventScroll: true });
    if (this.#focused !== editor) return;
    const interruption = this.#interruption?.commentId === this.#openEditor ? this.#interruption : undefined;
    const caret = interruption?.caret ?? editor.value.length;
    const typed = interruption?.typed.join('') ?? '';
    this.#endInterruption();
    editor.setRangeText(typed, caret, caret, 'end');
    if (typed) editor.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    void this.session.activate(this.#openEditor);
  }

  #noteTyping(): void {
    const box = this.#focused;
    if (!(box instanceof HTMLTextAreaElement)) return;
    lastTyping = { at: performance.now(), commentId: box.matches(EDITOR_BOX) ? this.#openEditor : undefined };
  }

  #interrupt(commentId: string | undefined, caret: number | undefined): void {
    this.#interruption = { commentId, caret, typed: [], until: performance.now() + FIRST_KEY_MS };
  }

  #endInterruption(): void {
    this.#interruption = undefined;
  }
}
