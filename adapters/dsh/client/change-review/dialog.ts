import { createElement as h, type ReactElement } from 'react';
import type { ChangesOpenEvent, ReplyOpenEvent } from '../../../../elements/change-review/open-events.js';
import { openerStrings } from '../../../../elements/change-review/opener-strings.js';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { ChangeReviewPanel } from '../../../react/generated/change-review-panel.js';
import { ReplyReviewPanel } from '../../../react/generated/reply-review-panel.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { Modal } from '../seams/modal.js';
import { pageLanguage } from '../seams/page-language.js';

/** What a panel is to show. */
export type Opened = (ChangesOpenEvent | ReplyOpenEvent)['detail'];

interface ReviewDialogProps {
  client: HostClient;
  opened: Opened;
  onClose: () => void;
}

/** A panel, over nearly all of the window. */
export function ReviewDialog({ client, opened, onClose }: ReviewDialogProps): ReactElement {
  const isChanges = 'scope' in opened;
  const shared = { fillsPage: true, takesFocus: true };
  const panel = isChanges
    ? h(ChangeReviewPanel, { ...opened, ...shared, onChangesClose: onClose })
    : h(ReplyReviewPanel, { ...opened, ...shared, onReplyClose: onClose });
  const label = openerStrings[pageLanguage()][isChanges ? 'review' : 'comment'];
  return h(Modal, { kind: isChanges ? 'changes' : 'reply', label, onClose }, h(ReviewKitProvider, { client }, panel));
}
