import type { ReactiveElement } from 'lit';
import { focusedElement } from './focus.js';

/**
 * Takes the person to an element that was asked for. One that was `hidden` shows until it fires `closeType`, and then
 * gives focus back.
 */
export async function bringForward(
  element: ReactiveElement,
  focus: () => void,
  closeType?: keyof HTMLElementEventMap,
): Promise<void> {
  const opener = focusedElement();
  function hide(): void {
    element.hidden = true;
    opener?.focus();
  }
  if (element.hidden && closeType) element.addEventListener(closeType, hide, { once: true });
  element.hidden = false;
  await element.updateComplete;
  element.scrollIntoView({ block: 'nearest' });
  focus();
}
