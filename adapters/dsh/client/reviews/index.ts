import { createElement as h, useEffect, useRef, type ReactNode } from 'react';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { ReviewSessionButton } from '../../../react/generated/review-session-button.js';
import { DOCK_ORDER, DOCK_STYLE, focusComposer } from '../seams/composer.js';
import { useLiveValue } from '../live-value.js';
import type { ClientFeature, Mount } from '../feature.js';
import { CARD_STYLE, LoadState } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { isChildSession } from '../seams/navigation.js';
import { PAGE_SLOTS } from '../seams/page.js';
import { offerReviewsPage } from './page.js';

interface SessionProps {
  sessionId: string;
}

const useNotice = onDemand(() => import('../../../react/generated/review-notice.js'));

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

  function Outcome({ sessionId }: SessionProps): ReactNode {
    const [module, loading] = useNotice();
    const hadFocus = useRef(false);
    function onFocus(): void {
      hadFocus.current = true;
    }
    /** An answer takes the notice away, and the focus with it. */
    function onRemoved(): void {
      if (hadFocus.current && document.activeElement === document.body) focusComposer();
    }
    useEffect(() => onRemoved, []);
    if (!module)
      return loading.phase !== 'starting' && h(LoadState, { loading, style: { ...DOCK_STYLE, ...CARD_STYLE } });
    const notice = h(module.ReviewNotice, { sessionId, style: DOCK_STYLE, onFocus });
    return h(ReviewKitProvider, { client }, notice);
  }

  function Notice({ sessionId }: SessionProps): ReactNode {
    return useLiveValue(client, 'review', sessionId)?.outcome && h(Outcome, { sessionId });
  }

  return [
    slots.fill('conversation.input.left', { id: 'review-kit-review', order: 41 }, Button),
    slots.fill('conversation.input.dock', { id: 'review-kit-review', order: DOCK_ORDER }, Notice),
    ...offerReviewsPage(mount, 'reviews'),
  ];
}

export const reviews: ClientFeature = {
  needs: ['conversation.input.left'],
  uses: ['conversation.input.dock'],
  alternatives: PAGE_SLOTS,
  mount: mountReviews,
};
