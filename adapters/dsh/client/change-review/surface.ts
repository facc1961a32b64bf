import { createElement as h, Fragment, useLayoutEffect, useSyncExternalStore, type ReactNode } from 'react';
import { openerStrings } from '../../../../elements/change-review/opener-strings.js';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { onDemand } from '../on-demand/use-module.js';
import { WaitingDialog } from '../on-demand/waiting-dialog.js';
import { pageLanguage } from '../seams/page-language.js';
import type { Opened } from './dialog.js';

/** `off` is while the feature is. */
type Stage = Opened | 'closed' | 'off';

/** Where DSH 0.2 shows its own card of a turn's changed files, the row keeps only its button. */
const BESIDE_STOCK_CARD = '[data-turn-tail]:has([data-changed-files]) turn-changes::part(summary) { display: none }';

export const useViews = onDemand(() => import('./views.js'));

const listeners = new Set<() => void>();
let stage: Stage = 'off';

function setStage(next: Stage): void {
  stage = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const close = (): void => setStage('closed');

export const useStage = (): Stage => useSyncExternalStore(subscribe, () => stage);

/** Listens for `changes-open` and `reply-open`. */
export function open({ detail }: { detail: Opened }): void {
  setStage(detail);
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
    return () => setStage('off');
  }, []);
  const panel = typeof opened === 'object' && h(Panel, { client, opened });
  return h(Fragment, null, h('style', null, BESIDE_STOCK_CARD), panel);
}
