import { isComposing, isTextField } from '../../foundation/focus.js';
import type { Review } from './review.js';
import type { PanelStrings } from './strings.js';

/** The parts of the panel's own layout that keys can change. */
export interface Layout {
  toggleOutline(): void;
  toggleExpanded(): void;
  /** Closes the topmost layer, and returns whether there was one. */
  closeLayer(): boolean;
}

/** Returns false to leave the key to the browser. */
type Action = (review: Review, layout: Layout, event: KeyboardEvent) => unknown;

const PARTS_OF_SEND_KEY = ['Control', 'Meta', 'Enter'];

const byBlock =
  (direction: 1 | -1): Action =>
  (review, _layout, event) =>
    review.picks.moveByBlock(direction, event.shiftKey, review.overlay.visible);
const byWord =
  (direction: 1 | -1): Action =>
  (review, _layout, event) =>
    review.picks.moveByWord(direction, event.shiftKey);

const ACTIONS: Record<string, Action> = {
  j: byBlock(1),
  k: byBlock(-1),
  arrowright: byWord(1),
  arrowleft: byWord(-1),
  c: (review) => review.comment('comment'),
  r: (review) => review.comment('replace'),
  d: (review) => review.comment('delete'),
  q: (review) => review.comment('question'),
  u: (review) => review.undo(),
  ']': (review) => review.stepComment(1),
  '[': (review) => review.stepComment(-1),
  g: (review) => review.focus('.overall textarea'),
  v: (review) => review.showView(review.viewName === 'plan' ? 'changes' : 'plan'),
  n: (review) => review.stepChange(1),
  p: (review) => review.stepChange(-1),
  o: (_review, layout) => layout.toggleOutline(),
  f: (_review, layout) => layout.toggleExpanded(),
  '?': (review) => review.toggleHelp(),
};

/** The rows of the list that `?` opens. */
export const SHORTCUT_HELP: readonly [keys: string[], meaning: keyof PanelStrings['keys']][] = [
  [['j', 'k'], 'block'],
  [['←', '→'], 'word'],
  [['Shift'], 'extend'],
  [['c'], 'comment'],
  [['r'], 'replace'],
  [['d'], 'delete'],
  [['q'], 'question'],
  [['u'], 'undo'],
  [[']', '['], 'nextComment'],
  [['g'], 'note'],
  [['v'], 'view'],
  [['n', 'p'], 'change'],
  [['o'], 'outline'],
  [['f'], 'expand'],
  [['Ctrl/⌘', 'Enter'], 'send'],
  [['Esc'], 'escape'],
  [['?'], 'help'],
];

function onEscape(review: Review, layout: Layout, inEditor: boolean): unknown {
  if (review.showsHelp) return review.toggleHelp();
  // Escape never costs words: it saves them, and drops only an empty comment.
  if (inEditor) return review.closeEditor('save');
  if (!review.picks.hasPick) return layout.closeLayer();
  review.picks.pick(undefined);
  return review.focus('.scroller');
}

function onSendKey(review: Review, target: EventTarget | undefined, inEditor: boolean): unknown {
  const { decision, draft } = review;
  if (!inEditor) return decision.decideByShortcut(isTextField(target));
  if (draft.refuseUnchanged() || draft.isEditorEmpty) return true;
  decision.guard.useShortcut();
  return review.closeEditor('save');
}

function run(event: KeyboardEvent, review: Review, layout: Layout): unknown {
  const [target] = event.composedPath();
  const inEditor = target instanceof Element && target.closest('.editor') !== null;
  const isSendKey = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
  // A key that is held down must not go on to send the review, or to answer the next one.
  if (event.repeat && (isSendKey || (event.key === 'Enter' && target instanceof HTMLButtonElement))) return true;
  if (isSendKey) return onSendKey(review, target, inEditor);
  if (!PARTS_OF_SEND_KEY.includes(event.key)) review.decision.guard.noteOtherInput();
  if (event.key === 'Escape') return onEscape(review, layout, inEditor);
  // Some layouts type brackets with AltGr, which reads as Ctrl and Alt.
  const hasModifier = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  const key = event.key.toLowerCase();
  if (hasModifier || isTextField(target) || !Object.hasOwn(ACTIONS, key)) return false;
  return ACTIONS[key]?.(review, layout, event);
}

/** Handles a key pressed inside the panel. */
export function handleKey(event: KeyboardEvent, review: Review, layout: Layout): void {
  if (isComposing(event) || run(event, review, layout) === false) return;
  event.preventDefault();
  event.stopPropagation();
}
