import { createElement as h, Fragment, useLayoutEffect, type ReactNode } from 'react';
import { openerStrings } from '../../../../elements/change-review/opener-strings.js';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import type { ChangeLocation, ChangeScope } from '../../../../host/contract/change-review/index.js';
import { onDemand } from '../on-demand/use-module.js';
import { WaitingDialog } from '../on-demand/waiting-dialog.js';
import { pageLanguage } from '../seams/page-language.js';
import { Store, useStore } from '../store.js';
import type { Opened } from './dialog.js';

/** `off` is while the feature is. */
type Stage = Opened | 'closed' | 'off';

/** Where DSH 0.2 shows its own card of a turn's changed files, the row keeps only its button. */
const BESIDE_STOCK_CARD = '[data-turn-tail]:has([data-changed-files]) turn-changes::part(summary) { display: none }';

export const useViews = onDemand(() => import('./views.js'));

const stage = new Store<Stage>('off');

const close = (): void => stage.set('closed');

export const useStage = (): Stage => useStore(stage);

export const useCanOpenChanges = (): boolean => useStage() !== 'off';

/** Listens for `changes-open` and `reply-open`. */
export function open({ detail }: { detail: Opened }): void {
  if (stage.value !== 'off') stage.set(detail);
}

/** For another feature. It does nothing while change review is off. */
export function openChanges(sessionId: string, scope: ChangeScope, location?: ChangeLocation): void {
  open({ detail: { sessionId, scope, ...(location && { location }) } });
}

function Panel({ client, opened }: { client: HostClient; opened: Opened }): ReactNode {
  const [views, loading] = useViews();
  if (views) return h(views.ReviewDialog, { client, opened, onClose: close });
  const label = openerStrings[pageLanguage()]['scope' in opened ? 'review' : 'comment'];
  return loading.phase !== 'starting' && h(WaitingDialog, { loading, label, onCancel: close });
}

/** The one place in which changes and replies are reviewed. It holds no panel until one is opened. */
export function Surface({ client }: { client: HostClient }): ReactNode {
  const opened = useStage();
  useLayoutEffect(() => {
    close();
    return () => stage.set('off');
  }, []);
  const panel = typeof opened === 'object' && h(Panel, { client, opened });
  return h(Fragment, null, h('style', null, BESIDE_STOCK_CARD), panel);
}
