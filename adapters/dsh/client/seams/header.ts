import { createElement as h, type ReactElement, type ReactNode } from 'react';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import type { InputProps } from './composer.js';
import type { Mount } from '../feature.js';

export const HEADER = 'conversation.session.header.utilities';

/** The kit's buttons in the session's header, from the right. */
const BUTTONS = { notes: -5, requirements: -20, changes: -21, plans: -22, waiting: -23 };
const BUTTON_PITCH = 28;

/**
 * The title comes first. As the header narrows, whatever takes the room, the waiting pill moves to the free end of the
 * row of tabs, then the labels go, and then the buttons move there too. Without tabs the pill shrinks to a mark.
 */
export const HEADER_CSS = `
header:has([data-review-kit-header]) { container: review-kit-header / inline-size; }
[data-review-kit-header] { display: contents; --_tool-size: 12px; --_tool-weight: 400; }
@container review-kit-header (width < 1180px) {
  header:has(> [role='tablist']) [data-review-kit-header='waiting'] { display: flex; position: absolute; right: 28px; bottom: 2px; z-index: 2; }
  header:not(:has(> [role='tablist'])) [data-review-kit-header] { --_tool-label: none; }
}
@container review-kit-header (width < 880px) {
  [data-review-kit-header] { --_tool-label: none; }
  header:not(:has(> [role='tablist'])) [data-review-kit-header] { --_waiting-pill: none; --_waiting-mark: inline-flex; }
}
@container review-kit-header (width < 600px) {
  [data-review-kit-header] { --_waiting-pill: none; --_waiting-mark: inline-flex; }
  header:has(> [role='tablist']) [data-review-kit-header] { display: flex; position: absolute; right: var(--right); bottom: 2px; z-index: 2; }
}
`;

export function fillHeader(
  { slots, client }: Mount,
  name: keyof typeof BUTTONS,
  Button: (props: InputProps) => ReactNode,
): () => void {
  const style = { '--right': `${4 + Object.keys(BUTTONS).indexOf(name) * BUTTON_PITCH}px` };
  const Entry = (props: InputProps): ReactElement =>
    h('div', { 'data-review-kit-header': name, style }, h(ReviewKitProvider, { client }, h(Button, props)));
  return slots.fill(HEADER, { id: `review-kit-${name}`, order: BUTTONS[name] }, Entry);
}
