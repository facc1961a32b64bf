import { createElement as h, Fragment, useLayoutEffect, useState, type ReactElement, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { actionLineOf, useSurroundings } from './chat-rows.js';

const HIDE_BUBBLE = ':has(+ [data-review-kit-bubble]) { display: none !important }';

/**
 * Shows its children in place of the bubble of the row that it is rendered in. No release has a slot for that, but in
 * each the bubble comes just before the action line, which stays. Without such a line the row is left alone.
 */
export function InPlaceOfBubble({ children }: { children?: ReactNode }): ReactElement {
  const [marker, line] = useSurroundings(actionLineOf);
  const [place] = useState(() => document.createElement('div'));
  useLayoutEffect(() => {
    if (!line?.previousElementSibling) return undefined;
    place.dataset.reviewKitBubble = '';
    place.style.display = 'contents';
    line.before(place);
    return () => place.remove();
  }, [line, place]);
  return h(Fragment, null, marker, createPortal(h(Fragment, null, h('style', null, HIDE_BUBBLE), children), place));
}
