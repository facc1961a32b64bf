import { createElement as h, type CSSProperties, type ReactNode } from 'react';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { SentFeedback } from '../../../react/generated/sent-feedback.js';
import { useReading } from '../live-value.js';
import { InPlaceOfBubble } from '../seams/message-bubble.js';

/** As DSH's own bubble. */
const CARD_STYLE: CSSProperties = { minWidth: 0, maxWidth: 'min(525px, 92%)' };

interface FeedbackCardProps {
  client: HostClient;
  sessionId: string;
  messageId: string;
}

/** Only the host can say that a message is feedback. Any other, however it begins, stays as DSH shows it. */
export function FeedbackCard({ client, sessionId, messageId }: FeedbackCardProps): ReactNode {
  const { value } = useReading(client, 'feedback/messages', { sessionId }, 'feedback');
  const sent = value?.messages.find((message) => message.messageId === messageId);
  return (
    sent && h(InPlaceOfBubble, null, h(SentFeedback, { kind: sent.kind, feedback: sent.feedback, style: CARD_STYLE }))
  );
}
