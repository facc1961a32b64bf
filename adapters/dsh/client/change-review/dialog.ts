import {
  createElement as h,
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type SyntheticEvent,
} from 'react';
import type { ChangesOpenEvent, ReplyOpenEvent } from '../../../../elements/change-review/open-events.js';
import { openerStrings } from '../../../../elements/change-review/opener-strings.js';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { ChangeReviewPanel } from '../../../react/generated/change-review-panel.js';
import { ReplyReviewPanel } from '../../../react/generated/reply-review-panel.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { rescueFocus } from '../seams/composer-focus.js';
import { pageLanguage } from '../seams/page-language.js';

/** What a panel is to show. */
export type Opened = (ChangesOpenEvent | ReplyOpenEvent)['detail'];

const DIALOG_CSS = `
  [data-review-kit-surface] {
    box-sizing: border-box;
    width: min(100% - 48px, 1800px);
    max-width: none;
    height: calc(100% - 48px);
    max-height: none;
    margin: auto;
    padding: 0;
    overflow: clip;
    border: 1px solid var(--dsw-alias-border-l2, GrayText);
    border-radius: 20px;
    outline: none;
    background: var(--dsw-specific-input-major, Canvas);
    box-shadow: var(--dsw-shadow-lv2, none);
    pointer-events: auto;
    -webkit-app-region: no-drag;
  }
  [data-review-kit-surface='reply'] {
    width: min(100% - 48px, 1080px);
    max-height: 860px;
  }
  [data-review-kit-surface]::backdrop {
    background: var(--dsw-alias-bg-mask-1, #0000003d);
  }
  @media (width < 720px), (height < 520px) {
    [data-review-kit-surface][open] {
      width: 100%;
      height: 100%;
      max-height: none;
      border: 0;
      border-radius: 0;
    }
  }
`;

interface ReviewDialogProps {
  client: HostClient;
  opened: Opened;
  onClose: () => void;
}

/** A panel, over nearly all of the window. The conversation and its composer stay as they are behind it. */
export function ReviewDialog({ client, opened, onClose }: ReviewDialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => {
      // Closing gives focus back, which removal alone does not.
      dialog?.close();
      // The control that opened the panel may be gone, as a notice of unsent feedback is.
      rescueFocus();
    };
  }, []);

  const isOwn = ({ target, currentTarget }: SyntheticEvent): boolean => target === currentTarget;
  const isChanges = 'scope' in opened;
  const shared = { fillsPage: true, takesFocus: true };
  const panel = isChanges
    ? h(ChangeReviewPanel, { ...opened, ...shared, onChangesClose: onClose })
    : h(ReplyReviewPanel, { ...opened, ...shared, onReplyClose: onClose });
  return h(
    'dialog',
    {
      ref,
      'data-review-kit-surface': isChanges ? 'changes' : 'reply',
      'aria-label': openerStrings[pageLanguage()][isChanges ? 'review' : 'comment'],
      onCancel: (event: SyntheticEvent) => isOwn(event) && onClose(),
      // Not a click, which a selection that is dragged out of the panel also ends in.
      onPointerDown: (event: PointerEvent) => isOwn(event) && onClose(),
      // DSH may take Escape to mean "stop the agent".
      onKeyDown: (event: KeyboardEvent) => event.stopPropagation(),
    },
    h('style', null, DIALOG_CSS),
    h(ReviewKitProvider, { client }, panel),
  );
}
