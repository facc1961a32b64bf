import {
  createElement as h,
  useEffect,
  useState,
  useSyncExternalStore,
  type ComponentType,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { Context } from '../../cordis.js';
import type { Mount } from '../feature.js';
import { useCurrentSession } from './navigation.js';
import { watchPageLanguage } from './page-language.js';
import type { Slots } from './slots.js';

/** A row in the left navigation, and the place of its page. */
const SLOTS_WITH_PAGES = ['sidebar.panellist', 'main'] as const;
/** 0.1 has no pages, so there a page takes the conversation's place. */
const SLOTS_WITHOUT_PAGES = ['sidebar.footer.action', 'conversation'] as const;

export const PAGE_SLOTS = [...SLOTS_WITH_PAGES, ...SLOTS_WITHOUT_PAGES];

export interface PageProps {
  /** Given where the page needs a way back of its own. */
  close?: () => void;
}

interface PageOffer {
  id: string;
  label: () => string;
  /** An SVG path, 16 units square. */
  iconPath: string;
  Page: ComponentType<PageProps>;
}

/** As DSH's own Settings row, which is just below. */
const ROW_STYLE: CSSProperties = {
  display: 'flex',
  alignItems: 'center',
  gap: 8,
  border: 0,
  borderRadius: 12,
  color: 'var(--dsw-alias-label-primary)',
  font: 'inherit',
  fontSize: 14,
  cursor: 'pointer',
};
const WIDE_ROW: CSSProperties = { width: 'calc(100% + 4px)', height: 42, margin: '0 -2px', padding: '0 8px' };
const NARROW_ROW: CSSProperties = { width: 36, height: 36, padding: 0, justifyContent: 'center' };

const ICON_LINE = {
  fill: 'none',
  stroke: 'currentColor',
  strokeWidth: 1.3,
  strokeLinecap: 'round',
  strokeLinejoin: 'round',
} as const;

/** The slots for the way to a page, and for the page. */
export function pageSlots(slots: Slots): readonly [string, string] {
  return SLOTS_WITH_PAGES.some((name) => slots.has(name)) ? SLOTS_WITH_PAGES : SLOTS_WITHOUT_PAGES;
}

/** On 0.1, by a page's id, what shows it. */
const openers = new Map<string, () => void>();

/** Shows a page, as its row does. */
export function openPage(ctx: Context, id: string): void {
  const layout = ctx.get('layout') as { selectPanel?(id: string): void } | undefined;
  if (layout?.selectPanel) layout.selectPanel(id);
  else openers.get(id)?.();
}

/** Puts a row in the left navigation that leads to a page. Returns functions that take both away. */
export function offerPage({ ctx, slots }: Mount, { id, label, iconPath, Page }: PageOffer): (() => void)[] {
  const Icon = ({ size = 16 }: { size?: number }): ReactElement =>
    h(
      'svg',
      { width: size, height: size, viewBox: '0 0 16 16', 'aria-hidden': true, ...ICON_LINE },
      h('path', { d: iconPath }),
    );

  /** On 0.1, shows the page until the person picks a session. */
  function FooterRow({ wide }: { wide: boolean }): ReactNode {
    const [isOpen, setOpen] = useState(false);
    const [isHovered, setHovered] = useState(false);
    const current = useCurrentSession(ctx);
    const name = useSyncExternalStore(watchPageLanguage, label);
    useEffect(() => setOpen(false), [current]);
    useEffect(() => {
      openers.set(id, () => setOpen(true));
      return () => void openers.delete(id);
    }, []);
    useEffect(() => {
      if (!isOpen) return undefined;
      const close = (): void => setOpen(false);
      const listening = new AbortController();
      // Picking the session that is already current, or a new one while a blank one is, changes nothing to watch.
      const onClick = ({ target }: MouseEvent): void => {
        if ((target as Element).closest('[role="treeitem"]:not([aria-expanded]), [class*="newSession"]')) close();
      };
      document.addEventListener('click', onClick, { signal: listening.signal });
      const release = slots.fill('conversation', { priority: -10 }, () => h(Page, { close }));
      return () => {
        listening.abort();
        release();
      };
    }, [isOpen]);
    if (slots.has('main') || !slots.has('conversation')) return null;
    const background = isOpen || isHovered ? 'var(--dsw-alias-interactive-bg-hover)' : 'none';
    return h(
      'button',
      {
        type: 'button',
        'aria-label': name,
        title: wide ? undefined : name,
        'aria-current': isOpen ? 'page' : undefined,
        style: { ...ROW_STYLE, ...(wide ? WIDE_ROW : NARROW_ROW), background },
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
    slots.whenDeclared('main', () => slots.fill('sidebar.panellist', { id, order: 60, label }, Icon)),
    slots.fill('main', { key: id }, () => h(Page)),
    slots.fill('sidebar.footer.action', { id, order: 60 }, FooterRow),
  ];
}
