import { createElement as h, useLayoutEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { BranchCreatedEvent } from '../../../../elements/branches/events.js';
import type { MessageEditDialog } from '../../../../elements/branches/message-edit-dialog/message-edit-dialog.js';
import { branchStrings } from '../../../../elements/branches/strings.js';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { onDemand } from '../on-demand/use-module.js';
import { WaitingDialog } from '../on-demand/waiting-dialog.js';
import { pageLanguage } from '../seams/page-language.js';

interface EditDialog {
  /** For the slot. It holds no dialog until the first Edit or Retry. */
  Dialog: () => ReactElement;
  /** Loads the dialog if need be. Gives nothing if the person gave up waiting, or asked for something else since. */
  whenReady: () => Promise<MessageEditDialog | undefined>;
}

const useDialogModule = onDemand(() => import('../../../react/generated/message-edit-dialog.js'));

/** The one dialog that all Edit and Retry buttons share. */
export function editDialog(client: HostClient, onBranchCreated: (event: BranchCreatedEvent) => void): EditDialog {
  let element: MessageEditDialog | null = null;
  let setWanted: ((isWanted: boolean) => void) | undefined;
  let waiter: ((dialog: MessageEditDialog | undefined) => void) | undefined;

  function settle(): void {
    waiter?.(element ?? undefined);
    waiter = undefined;
  }

  function ref(mounted: MessageEditDialog | null): void {
    element = mounted;
    if (mounted) settle();
  }

  function onCancel(): void {
    setWanted?.(false);
    settle();
  }

  function Wanted(): ReactNode {
    const [module, loading] = useDialogModule();
    if (module) return h(module.MessageEditDialog, { ref, onBranchCreated });
    return (
      loading.phase !== 'starting' && h(WaitingDialog, { loading, label: branchStrings[pageLanguage()].edit, onCancel })
    );
  }

  function Dialog(): ReactElement {
    const [isWanted, setIsWanted] = useState(false);
    useLayoutEffect(() => {
      setWanted = setIsWanted;
      return () => {
        setWanted = undefined;
        settle();
      };
    }, []);
    return h(ReviewKitProvider, { client, id: 'review-kit-edit' }, isWanted && h(Wanted));
  }

  function whenReady(): Promise<MessageEditDialog | undefined> {
    if (element || !setWanted) return Promise.resolve(element ?? undefined);
    settle();
    setWanted(true);
    return new Promise((resolve) => (waiter = resolve));
  }

  return { Dialog, whenReady };
}
