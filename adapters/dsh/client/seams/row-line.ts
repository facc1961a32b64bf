import { createElement as h, useState, type ReactElement, type ReactNode } from 'react';
import { ICON_PATHS, type IconName } from '../../../../elements/foundation/icons.js';

/** As DSH's own rows of tool calls. */
export const ROW_CSS = `
  [data-review-kit-row] > button {
    display: flex; align-items: center; gap: 6px; width: 100%; padding: 0; border: 0; background: none;
    color: var(--dsw-alias-label-secondary); font: inherit; font-size: 14px; line-height: 24px; text-align: start; cursor: pointer;
  }
  [data-review-kit-row] > button:disabled { cursor: default; }
  [data-review-kit-row] > button:enabled:hover { color: var(--dsw-alias-label-primary); }
  [data-review-kit-row] > button > svg {
    flex: none; width: 14px; margin: 1px; fill: none; stroke: var(--dsw-alias-label-tertiary); stroke-width: 1.3; stroke-linecap: round; stroke-linejoin: round;
  }
  [data-review-kit-row] > button > span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  [data-review-kit-row] > button > span + span { flex: 1; color: var(--dsw-alias-label-tertiary); }
  [data-review-kit-row] > button > span + span::before { content: ''; display: inline-block; width: 2px; height: 2px; margin: 0 4px 0 2px; background: var(--dsw-alias-label-caption); vertical-align: middle; }
  [data-review-kit-row='error'] > button > :is(svg, span + span) { color: var(--dsw-alias-state-error-primary); stroke: currentColor; }
  [data-review-kit-row] > div {
    max-height: 320px; margin: 4px 0 4px 22px; padding: 10px 14px; overflow: auto; border: 1px solid var(--dsw-alias-border-l1); border-radius: 12px;
    color: var(--dsw-alias-label-secondary); font-size: 13px; line-height: 20px; overflow-wrap: anywhere; white-space: pre-wrap;
  }
`;

export interface RowLineProps {
  icon: IconName;
  title: string;
  /** In lighter type after the title, and in red for an error. */
  summary?: string | undefined;
  isError?: boolean | undefined;
  /** What a press does, in place of unfolding. */
  onOpen?: (() => void) | undefined;
  /** What it unfolds to. It is rendered only then. */
  children?: ReactNode;
}

/** One line of the transcript. */
export function RowLine({ icon, title, summary, isError, onOpen, children }: RowLineProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const unfolds = !onOpen && Boolean(children);
  const isUnfolded = unfolds && isOpen;
  return h(
    'div',
    { 'data-review-kit-row': isError ? 'error' : '' },
    h(
      'button',
      {
        type: 'button',
        disabled: !onOpen && !unfolds,
        'aria-haspopup': onOpen && 'dialog',
        'aria-expanded': unfolds ? isOpen : undefined,
        onClick: onOpen ?? (() => setOpen(!isOpen)),
      },
      h('svg', { viewBox: '0 0 16 16', 'aria-hidden': true }, h('path', { d: ICON_PATHS[isUnfolded ? 'down' : icon] })),
      h('span', null, title),
      summary && h('span', null, ` ${summary}`),
    ),
    // It scrolls, so the keyboard has to reach it.
    isUnfolded && h('div', { role: 'group', 'aria-label': title, tabIndex: 0 }, children),
  );
}
