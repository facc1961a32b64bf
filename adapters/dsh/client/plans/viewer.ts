import { createElement as h, useEffect, type ReactNode } from 'react';
import { outcomeStrings } from '../../../../elements/plans/outcome-strings.js';
import type { PlanAddress, PlanOpenEvent } from '../../../../elements/plans/open-event.js';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import type { Mount } from '../feature.js';
import { onDemand } from '../on-demand/use-module.js';
import { WaitingDialog } from '../on-demand/waiting-dialog.js';
import { Presence } from '../presence.js';
import { pageLanguage } from '../seams/page-language.js';
import { Store, useStore } from '../store.js';

export const OVERLAY = 'shell.overlay';

/** By session id, the reviews that an agent is waiting on. */
export const waitingReviews = new Presence();

const opened = new Store<PlanAddress | undefined>(undefined);
const close = (): void => opened.set(undefined);
const useDialog = onDemand(() => import('./dialog.js'));

export const openPlan = (address: PlanAddress): void => opened.set(address);

export const onPlanOpen = ({ detail }: PlanOpenEvent): void => openPlan(detail);

function Opened(props: { client: HostClient; address: PlanAddress }): ReactNode {
  const [module, loading] = useDialog();
  if (module) return h(module.PlanDialog, { ...props, waitingReviews, onClose: close });
  const label = outcomeStrings[pageLanguage()].plans;
  return loading.phase !== 'starting' && h(WaitingDialog, { loading, label, onCancel: close });
}

/** The one place in which earlier plans are read. Any element can open it, by `plan-open`. */
export function offerViewer({ slots, client }: Mount): () => void {
  function Viewer(): ReactNode {
    const address = useStore(opened);
    useEffect(() => {
      document.body.addEventListener('plan-open', onPlanOpen);
      return () => document.body.removeEventListener('plan-open', onPlanOpen);
    }, []);
    return address && h(Opened, { client, address });
  }
  return slots.fill(OVERLAY, { id: 'review-kit-plans', order: 61 }, Viewer);
}
