import { useCallback, useSyncExternalStore } from 'react';
import { WordedError } from '../../../../elements/foundation/failure.js';
import type { Context } from '../../cordis.js';
import { refusedByDsh, throughDsh } from './refusal.js';

interface Store<State> {
  getSnapshot(): State;
  subscribe(listener: () => void): () => void;
}

interface SessionList {
  /** 0.1 only. */
  current?: string;
  ids: readonly string[];
  byId: Record<string, { origin?: string } | undefined>;
}

interface History {
  getSnapshot(): { hasMore?: boolean; openState?: string };
  loadOlder(): Promise<unknown>;
}

interface Sessions {
  list: Store<SessionList>;
  refresh?(): Promise<void>;
  binding?(sessionId: string): { session: History } | undefined;
  /** 0.1 only. */
  open?(sessionId: string): void;
  /** From 0.2 on, a session exists in the page only while something holds it. */
  using?(
    sessionId: string,
    options: { source: string },
    use: (held: { ready: Promise<unknown> }) => Promise<void>,
  ): Promise<void>;
}

const LISTING_TIMEOUT_MS = 5000;
const HISTORY_TIMEOUT_MS = 15_000;
const RENDER_PAUSE_MS = 50;

const NOT_OPENED = {
  archived: {
    en: 'This session is archived, and DSH does not open archived sessions.',
    zh: '该会话已归档，DSH 不会打开已归档的会话。',
  },
  deleted: { en: 'This session no longer exists in DSH.', zh: '该会话在 DSH 中已不存在。' },
};

const sessionsOf = (ctx: Context): Sessions | undefined => ctx.get('sessions') as Sessions | undefined;

/** The host announces a new session on another connection, and until then the page refuses to open it. */
function listed(sessions: Sessions, sessionId: string): Promise<void> {
  const isListed = (): boolean => sessions.list.getSnapshot().byId[sessionId] !== undefined;
  if (isListed()) return Promise.resolve();
  sessions.refresh?.().catch(() => undefined);
  return new Promise((resolve) => {
    const done = (): void => {
      stop();
      clearTimeout(timer);
      resolve();
    };
    const stop = sessions.list.subscribe(() => isListed() && done());
    const timer = setTimeout(done, LISTING_TIMEOUT_MS);
  });
}

/** DSH would show a blank page for an archived session, and throw for one that it does not list. */
function requireOpenable(ctx: Context, sessionId: string): void {
  const workspaces = ctx.get('workspaces') as { list?: Store<Counted> } | undefined;
  if (workspaces?.list?.getSnapshot().archivedSessionIds?.includes(sessionId))
    throw new WordedError(NOT_OPENED.archived);
  const known = sessionsOf(ctx)?.list.getSnapshot().byId;
  if (known && !known[sessionId]) throw new WordedError(NOT_OPENED.deleted);
}

/** The service that opens a session in this release. */
export function sessionOpener(ctx: Context): { name: string; found: boolean } {
  if (sessionsOf(ctx)?.open) return { name: 'sessions.open', found: true };
  return { name: 'uiWorkspace', found: ctx.get('uiWorkspace') !== undefined };
}

/** Shows a session in the main view, or rejects with why it cannot. One that `mayBeGone` is not waited for. */
export async function openSession(ctx: Context, sessionId: string, { mayBeGone = false } = {}): Promise<void> {
  const sessions = sessionsOf(ctx);
  const workspace = ctx.get('uiWorkspace') as { openSession(sessionId: string): unknown } | undefined;
  if (!workspace && !sessions?.open) throw refusedByDsh('This DSH offers no way to open a session.');
  if (sessions) await throughDsh(mayBeGone ? sessions.refresh?.() : listed(sessions, sessionId));
  requireOpenable(ctx, sessionId);
  const show = async (): Promise<void> => {
    await (workspace ? workspace.openSession(sessionId) : sessions?.open?.(sessionId));
  };
  if (!sessions?.using) return throughDsh(show());
  // Held until the view holds it, so that its history is there on arrival and a failure to load it is ours to show.
  await throughDsh(sessions.using(sessionId, { source: 'review-kit' }, ({ ready }) => ready.then(show)));
}

/** A session opens with only the end of its history. */
export async function loadOlderUntil(ctx: Context, sessionId: string, isEnough: () => boolean): Promise<void> {
  for (const deadline = Date.now() + HISTORY_TIMEOUT_MS; Date.now() < deadline;) {
    await new Promise((resolve) => setTimeout(resolve, RENDER_PAUSE_MS));
    const history = sessionsOf(ctx)?.binding?.(sessionId)?.session;
    const { hasMore, openState } = history?.getSnapshot() ?? {};
    if (isEnough() || (!hasMore && openState !== 'cold' && openState !== 'loading')) return;
    if (hasMore) await throughDsh(history?.loadOlder());
  }
}

export function useCurrentSession(ctx: Context): string | undefined {
  const subscribe = useCallback(
    (listener: () => void) => sessionsOf(ctx)?.list.subscribe(listener) ?? (() => undefined),
    [ctx],
  );
  return useSyncExternalStore(subscribe, () => sessionsOf(ctx)?.list.getSnapshot().current);
}

export function isChildSession(ctx: Context, sessionId: string): boolean {
  return sessionsOf(ctx)?.list.getSnapshot().byId[sessionId]?.origin === 'subagent';
}

/** The list of sessions has the first, and that of workspaces the second. */
interface Counted {
  ids?: readonly string[];
  archivedSessionIds?: readonly string[];
}

/** Calls `listener` when a session is deleted, archived or brought back. The host hears of none of these. */
export function watchSessionList(root: Context, listener: () => void): void {
  const watch = (service: string, count: (state: Counted) => number | undefined): void =>
    void root.inject([service], (ctx) => {
      const { list } = ctx.get(service) as { list?: Store<Counted> };
      if (!list) return;
      let known = count(list.getSnapshot());
      ctx.effect(() =>
        list.subscribe(() => {
          const previous = known;
          known = count(list.getSnapshot());
          if (known !== previous) listener();
        }),
      );
    });
  watch('sessions', ({ ids }) => ids?.length);
  watch('workspaces', ({ archivedSessionIds }) => archivedSessionIds?.length);
}
