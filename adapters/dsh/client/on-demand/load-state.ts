import { createElement as h, useSyncExternalStore, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import { pageLanguage, watchPageLanguage } from '../seams/page-language.js';
import { LoadError } from './second-script.js';
import { onDemandStrings, type OnDemandStrings } from './strings.js';
import type { Loading } from './use-module.js';

const BORDER = '1px solid var(--dsw-alias-border-l2, GrayText)';

export const CARD_STYLE: CSSProperties = {
  boxSizing: 'border-box',
  border: BORDER,
  borderRadius: 16,
  background: 'var(--dsw-specific-input-major, Canvas)',
  color: 'var(--dsw-alias-label-primary, CanvasText)',
};

const STATE_STYLE: CSSProperties = {
  display: 'grid',
  placeContent: 'center',
  gap: 12,
  boxSizing: 'border-box',
  padding: 20,
  color: 'var(--dsw-alias-label-primary, CanvasText)',
  fontSize: 14,
  textAlign: 'center',
};

const BUTTONS_STYLE: CSSProperties = { display: 'flex', flexWrap: 'wrap', justifyContent: 'center', gap: 8 };

const BUTTON_STYLE: CSSProperties = {
  minHeight: 32,
  padding: '0 14px',
  border: BORDER,
  borderRadius: 16,
  background: 'none',
  color: 'inherit',
  font: 'inherit',
  fontSize: 13,
  cursor: 'pointer',
};

export function useOnDemandStrings(): OnDemandStrings {
  return onDemandStrings[useSyncExternalStore(watchPageLanguage, pageLanguage)];
}

interface LoadStateProps {
  loading: Loading;
  /** What is waiting, if its place does not say. */
  heading?: string;
  /** A way on that does not need the view. */
  wayOut?: { label: string; onClick: () => void };
  style?: CSSProperties;
}

/** Stands where a view of the second script will be: says that it is loading, or why it failed and what to do. */
export function LoadState({ loading, heading, wayOut, style }: LoadStateProps): ReactElement {
  const { phase, error, retry } = loading;
  const strings = useOnDemandStrings();
  const kind = error instanceof LoadError ? error.kind : 'unreachable';
  const button = (label: string, onClick: () => void, isBusy = false): ReactNode =>
    h('button', { type: 'button', style: BUTTON_STYLE, onClick, 'aria-disabled': isBusy }, label);
  const isShown = phase !== 'starting';
  return h(
    'div',
    { 'data-review-kit-load': phase, style: { ...STATE_STYLE, ...style } },
    isShown && heading && h('strong', null, heading),
    // Both are in the page before their words, or a screen reader would miss them.
    h(
      'div',
      null,
      h('div', { role: 'status' }, (phase === 'slow' || phase === 'retrying') && strings.loading),
      h('div', { role: 'alert' }, phase === 'failed' && strings[kind]),
    ),
    h(
      'div',
      { style: BUTTONS_STYLE },
      phase === 'failed' && kind === 'outdated' && button(strings.reload, () => location.reload()),
      // It stays during the attempt that it started, so that focus does too.
      (phase === 'failed' || phase === 'retrying') && button(strings.tryAgain, retry, phase === 'retrying'),
      isShown && wayOut && button(wayOut.label, wayOut.onClick),
    ),
  );
}
