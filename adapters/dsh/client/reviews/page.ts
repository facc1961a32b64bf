import { createElement as h, useEffect, useState, type CSSProperties, type ReactElement } from 'react';
import { ICON_PATHS } from '../../../../elements/foundation/icons.js';
import type { SessionOpenEvent } from '../../../../elements/foundation/session-open.js';
import { reviewStrings } from '../../../../elements/reviews/strings.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import type { Context } from '../../cordis.js';
import type { Mount } from '../feature.js';
import { LoadState, useOnDemandStrings } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { openSession } from '../seams/navigation.js';
import { pageLanguage } from '../seams/page-language.js';
import { offerPage, openPage, type PageProps } from '../seams/page.js';

const PAGE_ID = 'review-kit-reviews';
const PAGE_STYLE: CSSProperties = { flex: 1, minWidth: 0, height: '100%' };

const useReviewsPage = onDemand(() => import('../../../react/generated/reviews-page.js'));

/** What the page opens with. A page is outside every session's slots, and 0.2 does not tell it which one is open. */
const arrival: { sessionId: string; markedIds?: string[] | undefined } = { sessionId: '' };

export function noteOpenSession(sessionId: string): void {
  arrival.sessionId = sessionId;
}

/** Opens the list of memories at these. */
export function showMemories(ctx: Context, ids: string[]): void {
  arrival.markedIds = ids;
  openPage(ctx, PAGE_ID);
}

/** "Reviews" or "Memories" in the left navigation, and the page that it leads to. */
export function offerReviewsPage(mount: Mount, subject: 'reviews' | 'memories'): (() => void)[] {
  const { ctx, client } = mount;

  function Page({ close }: PageProps): ReactElement {
    const [module, loading] = useReviewsPage();
    const [{ sessionId, markedIds }] = useState({ ...arrival });
    useEffect(() => {
      arrival.markedIds = undefined;
    }, []);
    const { cancel } = useOnDemandStrings();
    if (!module)
      return h(LoadState, { loading, wayOut: close && { label: cancel, onClick: close }, style: PAGE_STYLE });
    const onSessionOpen = (event: SessionOpenEvent): void =>
      event.waitUntil(openSession(ctx, event.detail.sessionId, { mayBeGone: true }).then(close));
    return h(
      ReviewKitProvider,
      { client },
      h(module.ReviewsPage, {
        style: PAGE_STYLE,
        sessionId,
        markedIds,
        memoriesOnly: subject === 'memories',
        withBack: close !== undefined,
        onReviewsClose: close,
        onSessionOpen,
      }),
    );
  }

  const label = (): string => reviewStrings[pageLanguage()][subject];
  return offerPage(mount, { id: PAGE_ID, label, iconPath: ICON_PATHS.review, Page });
}
