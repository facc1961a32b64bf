import { TOOL_ROW_CSS } from './composer.js';
import { SEAT_CSS } from './composer-seat.js';
import { HEADER_CSS } from './header.js';
import { ROW_CSS } from './row-line.js';

/** Adds the styles of what the kit draws in DSH's own markup. Returns a function that takes them away. */
export function addPageStyles(): () => void {
  const style = document.createElement('style');
  style.textContent = HEADER_CSS + TOOL_ROW_CSS + ROW_CSS + SEAT_CSS;
  document.head.append(style);
  return () => style.remove();
}
