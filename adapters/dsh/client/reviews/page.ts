import {
  createElement as h,
  useEffect,
  useState,
  useSyncExternalStore,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from 'react';
import { ICON_PATHS } from '../../../../elements/foundation/icons.js';
import type { SessionOpenEvent } from '../../../../elements/reviews/events.js';
import { reviewStrings } from '../../../../elements/reviews/strings.js';
import { ReviewKitProvider, ReviewsPage } from '../../../react/index.js';
import type { Mount } from '../mount.js';
import { openSession, useCurrentSession } from '../seams/navigation.js';
import { pageLanguage, watchPageLanguage } from '../seams/page-language.js';

const PAGE_ID = 'review-kit-reviews';
const PAGE_STYLE: CSSProperties = { flex: 1, minWidth: 0, height: '100%' };

/** As DSH's own Settings row, which is just below. */
const ROW_STYLE: CSSProperties = {
  ...{ display: 'flex', alignItems: 'center', gap: 8, border: 0, borderRadius: 12 },
  ...{ color: 'var(--dsw-alias-label-primary)', font: 'inherit', fontSize: 14, cursor: 'pointer' },
};

function Icon({ size = 16 }: { size?: number }): ReactElement {
  const line = {
    fill: 'none',
    stroke: 'currentColor',
    strokeWidth: 1.3,
    strokeLinecap: 'round',
    strokeLinejoin: 'round',
  } as const;
  return h(
    'svg',
    { width: size, height: size, viewBox: '0 0 16 16', 'aria-hidden': true, ...line },
    h('path', { d: ICON_PATHS.review }),
  );
}

/** "Reviews" or "Memories" in the left navigation, and the page that it leads to. */
export function offerReviewsPage({ ctx, slots, client }: Mount, subject: 'reviews' | 'memories'): (() => void)[] {
  const label = (): string => reviewStrings[pageLanguage()][subject];

  function page(close?: () => void): ReactElement {
    const onSessionOpen = (event: SessionOpenEvent): void =>
      event.waitUntil(openSession(ctx, event.detail.sessionId).then(close));
    return h(
      ReviewKitProvider,
      { client },
      h(ReviewsPage, {
        style: PAGE_STYLE,
        memoriesOnly: subject === 'memories',
        withBack: close !== undefined,
        onReviewsClose: close,
        onSessionOpen,
      }),
    );
  }

  /** 0.1 has no pages, so this takes the conversation's place until the person picks a session. */
  function FooterRow({ wide }: { wide: boolean }): ReactNode {
    const [[isOpen, setOpen], [isHovered, setHovered]] = [useState(false), useState(false)];
    const current = useCurrentSession(ctx);
    const name = useSyncExternalStore(watchPageLanguage, label);
    useEffect(() => setOpen(false), [current]);
    useEffect(() => {
      if (!isOpen) return undefined;
      const close = (): void => setOpen(false);
      const listening = new AbortController();
      // Picking the session that is already current, or a new one while a blank one is, changes nothing to watch.
      const onClick = ({ target }: MouseEvent): void => {
        if ((target as Element).closest('[role="treeitem"]:not([aria-expanded]), [class*="newSession"]')) close();
      };
      document.addEventListener('click', onClick, { signal: listening.signal });
      const release = slots.fill('conversation', { priority: -10 }, () => page(close));
      return () => {
        listening.abort();
        release();
      };
    }, [isOpen]);
    if (slots.has('main') || !slots.has('conversation')) return null;
    const background = isOpen || isHovered ? 'var(--dsw-alias-interactive-bg-hover)' : 'none';
    const shape = wide
      ? { width: 'calc(100% + 4px)', height: 42, margin: '0 -2px', padding: '0 8px' }
      : { width: 36, height: 36, padding: 0, justifyContent: 'center' };
    return h(
      'button',
      {
        ...{
          type: 'button',
          'aria-label': name,
          title: wide ? undefined : name,
          'aria-current': isOpen ? 'page' : undefined,
        },
        style: { ...ROW_STYLE, ...shape, background },
        onClick: () => setOpen(!isOpen),
        onPointerEnter: () => setHovered(true),
        onPointerLeave: () => setHovered(false),
      },
      h(Icon, { size: wide ? 16 : 18 }),
      wide && name,
    );
  }

  return [
    // A row is offered only while there is a place for its page.
    slots.whenDeclared('main', () => slots.fill('sidebar.panellist', { id: PAGE_ID, order: 60, label }, Icon)),
    slots.fill('main', { key: PAGE_ID }, () => page()),
    slots.fill('sidebar.footer.action', { id: PAGE_ID, order: 60 }, FooterRow),
  ];
}
