import { createElement as h, type ReactNode } from 'react';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { ReviewNotice } from '../../../react/generated/review-notice.js';
import { ReviewSessionButton } from '../../../react/generated/review-session-button.js';
import { DOCK_ORDER, DOCK_STYLE } from '../seams/composer.js';
import { useLiveValue } from '../live-value.js';
import type { ClientFeature, Mount } from '../feature.js';
import { isChildSession } from '../seams/navigation.js';
import { PAGE_SLOTS } from '../seams/page.js';
import { offerReviewsPage } from './page.js';

interface SessionProps {
  sessionId: string;
}

/** The button in the composer's tool row, the notice of how a review ended, and the page. */
function mountReviews(mount: Mount): (() => void)[] {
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

export const reviews: ClientFeature = {
  needs: { 'conversation.input.left': 'Review session' },
  uses: { 'conversation.input.dock': 'how a review ended' },
  alternatives: PAGE_SLOTS,
  mount: mountReviews,
};
