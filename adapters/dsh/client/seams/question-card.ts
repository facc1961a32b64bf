import type { BegunAnswer } from '../../../../host/contract/clarify/index.js';

/*
 * DSH's own question card shows one question at a time, and offers no way to learn what was chosen on the others.
 * So its React state is read: found by its shape, checked, and never written.
 */

export const QUESTION_CARD = '[data-question-key]';

interface Draft {
  selected: string[];
  custom: string;
}

/** A hook's queue is shared by React's two copies of a component, so it is never the stale one. */
interface Hook {
  queue?: { lastRenderedState?: unknown; getSnapshot?: () => unknown } | null;
  next?: Hook | null;
}

interface Fiber {
  return?: Fiber | null;
  memoizedProps?: { pending?: { questions?: readonly { question: string }[] } };
  memoizedState?: Hook | null;
}

function isDraft(value: unknown): value is Draft {
  const { selected, custom } = (value ?? {}) as Partial<Record<keyof Draft, unknown>>;
  return Array.isArray(selected) && selected.every((label) => typeof label === 'string') && typeof custom === 'string';
}

/** 0.1 keeps the drafts in a state hook. Later releases select `{ drafts }` from a store, once there are any. */
function draftsIn({ queue }: Hook): Draft[] | undefined {
  const state = queue?.getSnapshot ? queue.getSnapshot() : queue?.lastRenderedState;
  const drafts = Array.isArray(state) ? state : (state as { drafts?: unknown } | null | undefined)?.drafts;
  return Array.isArray(drafts) && drafts.length > 0 && drafts.every(isDraft) ? drafts : undefined;
}

function answersIn({ memoizedProps, memoizedState }: Fiber): BegunAnswer[] | undefined {
  const questions = memoizedProps?.pending?.questions ?? [];
  for (let hook = memoizedState; hook; hook = hook.next) {
    const drafts = draftsIn(hook);
    if (drafts?.length !== questions.length) continue;
    return drafts.map(({ selected, custom }, at) => ({ question: questions[at]?.question ?? '', selected, custom }));
  }
  return undefined;
}

/** What the card holds for each of its questions, or undefined if it is not built as expected. */
export function answersOn(card: Element): BegunAnswer[] | undefined {
  try {
    const [, fiber] = Object.entries(card).find(([key]) => key.startsWith('__reactFiber$')) ?? [];
    let owner = fiber as Fiber | null | undefined;
    while (owner && !owner.memoizedProps?.pending) owner = owner.return;
    return owner ? answersIn(owner) : undefined;
  } catch {
    return undefined;
  }
}
