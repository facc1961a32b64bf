import { createElement as h, type CSSProperties, type ReactElement } from 'react';
import { ICON_PATHS } from '../../../../elements/foundation/icons.js';
import type { SessionOpenEvent } from '../../../../elements/reviews/events.js';
import { reviewStrings } from '../../../../elements/reviews/strings.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import type { Mount } from '../feature.js';
import { LoadState, useOnDemandStrings } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { openSession } from '../seams/navigation.js';
import { pageLanguage } from '../seams/page-language.js';
import { offerPage, type PageProps } from '../seams/page.js';

const PAGE_STYLE: CSSProperties = { flex: 1, minWidth: 0, height: '100%' };

const useReviewsPage = onDemand(() => import('../../../react/generated/reviews-page.js'));

/** "Reviews" or "Memories" in the left navigation, and the page that it leads to. */
export function offerReviewsPage(mount: Mount, subject: 'reviews' | 'memories'): (() => void)[] {
  const { ctx, client } = mount;

  function Page({ close }: PageProps): ReactElement {
    const [module, loading] = useReviewsPage();
    const { cancel } = useOnDemandStrings();
    if (!module)
      return h(LoadState, { loading, wayOut: close && { label: cancel, onClick: close }, style: PAGE_STYLE });
    const onSessionOpen = (event: SessionOpenEvent): void =>
      event.waitUntil(openSession(ctx, event.detail.sessionId).then(close));
    return h(
      ReviewKitProvider,
      { client },
      h(module.ReviewsPage, {
        style: PAGE_STYLE,
        memoriesOnly: subject === 'memories',
        withBack: close !== undefined,
        onReviewsClose: close,
        onSessionOpen,
      }),
    );
  }

  const label = (): string => reviewStrings[pageLanguage()][subject];
  return offerPage(mount, { id: 'review-kit-reviews', label, iconPath: ICON_PATHS.review, Page });
}
