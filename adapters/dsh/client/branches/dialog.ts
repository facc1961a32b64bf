import {
  createElement as h,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { BranchCreatedEvent } from '../../../../elements/branches/events.js';
import type { MessageEditDialog } from '../../../../elements/branches/message-edit-dialog/message-edit-dialog.js';
import { branchStrings } from '../../../../elements/branches/strings.js';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { CARD_STYLE, LoadState, useOnDemandStrings } from '../on-demand/load-state.js';
import { onDemand, type Loading } from '../on-demand/use-module.js';
import { pageLanguage } from '../seams/page-language.js';

interface EditDialog {
  /** For the slot. It holds no dialog until the first Edit or Retry. */
  Dialog: () => ReactElement;
  /** Loads the dialog if need be. Gives nothing if the person gave up waiting, or asked for something else since. */
  whenReady: () => Promise<MessageEditDialog | undefined>;
}

const useDialogModule = onDemand(() => import('../../../react/generated/message-edit-dialog.js'));

/** Modal, as the dialog that it stands in for is. */
function Waiting({ loading, onCancel }: { loading: Loading; onCancel: () => void }): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const { cancel } = useOnDemandStrings();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing gives focus back, which removal alone does not.
    return () => dialog?.close();
  }, []);
  // DSH may take Escape to mean "stop the agent".
  const onKeyDown = (event: KeyboardEvent): void => event.stopPropagation();
  const style = { ...CARD_STYLE, width: 420, margin: 'auto', padding: 0, pointerEvents: 'auto' } as const;
  return h(
    'dialog',
    { ref, style, 'aria-label': branchStrings[pageLanguage()].edit, onCancel, onKeyDown },
    h(LoadState, { loading, wayOut: { label: cancel, onClick: onCancel } }),
  );
}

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
    return loading.phase !== 'starting' && h(Waiting, { loading, onCancel });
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
