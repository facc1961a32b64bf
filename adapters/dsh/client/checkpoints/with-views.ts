import { createElement as h, type ReactElement, type ReactNode } from 'react';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { onDemand, type Loading } from '../on-demand/use-module.js';
import type * as Views from './views.js';

const useViews = onDemand(() => import('./views.js'));

interface Props {
  client: HostClient;
  render: (views: typeof Views) => ReactElement;
  /** What stands there while the second script is slow or has failed. By default, nothing. */
  meanwhile?: (loading: Loading) => ReactNode;
}

/** Shows an element of the second script, with the host. */
export function WithViews({ client, render, meanwhile }: Props): ReactNode {
  const [views, loading] = useViews();
  if (views) return h(ReviewKitProvider, { client }, render(views));
  return loading.phase !== 'starting' && meanwhile?.(loading);
}
