import { isComposing, isTextField } from './focus.js';

/** These move the caret, delete or submit, with a modifier too. */
const EDITING_KEY = /^(?:Arrow\w+|Home|End|Backspace|Delete|Insert|Enter)$/;
/** A field has no use for these. */
const PAGE_KEY = /^(?:Tab|Escape|Control|Meta|Alt|F\d+)$/;

/** The Latin letter of a chord, on a layout that has none too. */
function letterOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]$/.test(key) ? key : code.replace(/^Key/, '')).toLowerCase();
}

/** Whether a key writes or edits in a text field. Other chords, such as Ctrl+K, are the page's. */
function isTyping(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (isComposing(event) || event.getModifierState('AltGraph')) return true;
  if (PAGE_KEY.test(key)) return false;
  const isCommand = ctrlKey || metaKey;
  if (isCommand && altKey) return false;
  if (EDITING_KEY.test(key)) return true;
  // There, Option types characters, and Control has the editing keys of Emacs.
  const isApple = /Mac|iP/.test(navigator.platform);
  if (!isCommand) return !altKey || isApple;
  if (isApple && !metaKey) return /^[abdefhknopty]$/.test(letterOf(event));
  return (shiftKey ? /^[vz]$/ : /^[acvxyz]$/).test(letterOf(event));
}

/** Whether the browser works a control with this key. */
function worksControl({ key, ctrlKey, metaKey, altKey }: KeyboardEvent, control: Element): boolean {
  if (ctrlKey || metaKey || altKey) return false;
  if (key.startsWith('Arrow')) return control.matches('[type=radio]');
  return (key === ' ' || key === 'Enter') && control.matches('button, input, summary, a[href]');
}

/** Whether the browser closes or clears something in these roots for an Escape. */
function usesEscape(target: Element, roots: ShadowRoot[]): boolean {
  if (target instanceof HTMLInputElement && target.type === 'search' && target.value !== '') return true;
  return roots.some((root) => root.querySelector(':modal, :popover-open:not([popover=manual])'));
}

/** Whether the kit has a use for a key or a clipboard event. `roots` are the kit's shadow roots around its target. */
export function isOwnInput(event: Event, target: Element, roots: ShadowRoot[]): boolean {
  if (event.defaultPrevented) return true;
  if (!(event instanceof KeyboardEvent)) return isTextField(target);
  if (event.key === 'Escape' && usesEscape(target, roots)) return true;
  return isTextField(target) ? isTyping(event) : worksControl(event, target);
}
