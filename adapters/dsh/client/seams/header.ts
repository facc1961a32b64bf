import { createElement as h, type ReactElement, type ReactNode } from 'react';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import type { InputProps } from './composer.js';
import type { Mount } from '../feature.js';

export const HEADER = 'conversation.session.header.utilities';

/** The kit's buttons in the session's header, from the right. */
const BUTTONS = { notes: -5, requirements: -20, changes: -21, plans: -22, waiting: -23 };
const BUTTON_PITCH = 32;

/** On a phone the title's row is full without them, so they go to the free end of the row of tabs, if there is one. */
export const HEADER_CSS = `
  [data-review-kit-header] { display: contents; }
  @media (width < 520px) {
    header:has(> [role='tablist']) [data-review-kit-header] { display: flex; position: absolute; bottom: 3px; z-index: 2; }
  }
`;

export function fillHeader(
  { slots, client }: Mount,
  name: keyof typeof BUTTONS,
  Button: (props: InputProps) => ReactNode,
): () => void {
  const style = { right: 12 + Object.keys(BUTTONS).indexOf(name) * BUTTON_PITCH };
  const Entry = (props: InputProps): ReactElement =>
    h('div', { 'data-review-kit-header': name, style }, h(ReviewKitProvider, { client }, h(Button, props)));
  return slots.fill(HEADER, { id: `review-kit-${name}`, order: BUTTONS[name] }, Entry);
}
