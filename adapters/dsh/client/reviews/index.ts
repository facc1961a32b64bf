import { createElement as h, type ReactElement, type ReactNode } from 'react';
import { MemoryCandidates, ReviewKitProvider, ReviewNotice, ReviewSessionButton } from '../../../react/index.js';
import { DOCK_ORDER, DOCK_STYLE, focusComposer } from '../seams/composer.js';
import { useLiveValue } from '../live-value.js';
import type { Mount } from '../mount.js';
import { isChildSession } from '../seams/navigation.js';
import { useShown } from '../presence.js';
import { offerReviewsPage } from './page.js';

interface SessionProps {
  sessionId: string;
}

/** The button in the composer's tool row, the notice of how a review ended, and the page. */
export function mountReviews(mount: Mount): (() => void)[] {
  const { ctx, slots, client } = mount;

  function Button({ sessionId }: SessionProps): ReactNode {
    // A new session has nothing to review, so its composer is left as it was.
    const hasTurns = useLiveValue(client, 'review', sessionId)?.hasTurns;
    return (
      hasTurns &&
      !isChildSession(ctx, sessionId) &&
      h(ReviewKitProvider, { client }, h(ReviewSessionButton, { sessionId }))
    );
  }

  function Notice({ sessionId }: SessionProps): ReactNode {
    return (
      useLiveValue(client, 'review', sessionId)?.outcome &&
      h(ReviewKitProvider, { client }, h(ReviewNotice, { sessionId, style: DOCK_STYLE }))
    );
  }

  return [
    slots.fill('conversation.input.left', { id: 'review-kit-review', order: 41 }, Button),
    slots.fill('conversation.input.dock', { id: 'review-kit-review', order: DOCK_ORDER }, Notice),
    ...offerReviewsPage(mount, 'reviews'),
  ];
}

/** The candidates' card and, while reviews are off, a page of the memories alone. */
export function mountMemory(mount: Mount, needsPage: boolean): (() => void)[] {
  const { slots, client, cards } = mount;

  function Outranking({ sessionId }: SessionProps): null {
    useShown(cards, sessionId);
    return null;
  }

  function Candidates({ sessionId }: SessionProps): ReactElement {
    const hasOffer = Boolean(useLiveValue(client, 'memory-candidates', sessionId)?.offer);
    return h(
      ReviewKitProvider,
      { client },
      h(MemoryCandidates, {
        key: sessionId,
        sessionId,
        style: DOCK_STYLE,
        onMemoryAnswer: focusComposer,
        onMemoryDismiss: focusComposer,
      }),
      hasOffer && h(Outranking, { sessionId }),
    );
  }
  return [
    slots.fill('conversation.input.dock', { id: 'review-kit-memory', order: DOCK_ORDER }, Candidates),
    ...(needsPage ? offerReviewsPage(mount, 'memories') : []),
  ];
}
