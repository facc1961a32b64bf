/** The application's box for a message. */
export type Composer = HTMLTextAreaElement | HTMLInputElement;

export function findComposer(beside: Element, id: string): Composer | undefined {
  const found = id && beside.isConnected && (beside.getRootNode() as Document | ShadowRoot).getElementById(id);
  return found instanceof HTMLTextAreaElement || found instanceof HTMLInputElement ? found : undefined;
}

/** Adds text after what the box holds, and moves focus there. A framework that controls the box takes it for typing. */
export function addToComposer(composer: Composer, text: string): void {
  const { length } = composer.value;
  const gap = composer instanceof HTMLTextAreaElement ? '\n\n' : ' ';
  const added = composer instanceof HTMLTextAreaElement ? text : text.replace(/\s*\n\s*/g, ' ');
  // Not `value`, whose setter React watches in order to drop the event that follows.
  composer.setRangeText(composer.value.trim() === '' ? added : `${gap}${added}`, length, length, 'end');
  composer.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  composer.focus();
}
