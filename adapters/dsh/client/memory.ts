import { createElement as h, type ReactElement } from 'react';
import { FEATURES } from '../../../host/contract/features.js';
import { MemoryCandidates } from '../../react/generated/memory-candidates.js';
import { ReviewKitProvider } from '../../react/generated/review-kit-provider.js';
import type { ClientFeature, Mount } from './feature.js';
import { useLiveValue } from './live-value.js';
import { useShown } from './presence.js';
import { offerReviewsPage } from './reviews/page.js';
import { DOCK_ORDER, DOCK_STYLE, focusComposer } from './seams/composer.js';
import { PAGE_SLOTS } from './seams/page.js';

interface SessionProps {
  sessionId: string;
}

/** The candidates' card and, while reviews are off, a page of the memories alone. */
function mountMemory(mount: Mount, needsPage: boolean): (() => void)[] {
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

export const memory: ClientFeature = {
  // Memories reach the agent whatever the page lacks, so the way to manage them stays.
  needs: {},
  uses: { 'conversation.input.dock': 'memory candidates' },
  alternatives: PAGE_SLOTS,
  variant: ({ off }) => off[FEATURES.reviews.id] !== undefined,
  mount: mountMemory,
};
