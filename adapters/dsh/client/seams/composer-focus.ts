import { COMPOSER_CARD, composerField } from './composer.js';
import { areaOf } from './conversation-area.js';

/** Whether the composer holds unsent words, also while a plan hides it. It is read-only while it sends them. */
export function hasComposerText(sessionId: string): boolean {
  const field = areaOf(sessionId).querySelector(`${COMPOSER_CARD} :is(textarea:read-write, [contenteditable="true"])`);
  return Boolean(field instanceof HTMLTextAreaElement ? field.value : field?.textContent);
}

/** Gives the composer the focus that a closing panel lets fall, after the render that is under way. */
export function rescueFocus(): void {
  requestAnimationFrame(() => {
    if (document.activeElement === document.body) composerField()?.focus({ preventScroll: true });
  });
}
