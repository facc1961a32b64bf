// The steps of a turn in DSH 0.2's chat, from packages/client/ui-chat/src/client/: chat/ChatGroupSeat.tsx@02a1e01,
// chat/searchable-hidden.ts@d3e8828 and conversation-nodes/assistant.ts@471b176. It runs in the browser.
import { createElement as h, useEffect, useLayoutEffect, useRef, useState } from 'react';

export const keyOf = (kind, id) => `${kind.length}:${kind}${id}`;

const textOf = ({ content }) => content.map(({ text = '' }) => text).join('');

/** Starts folded, and opens only through its own state, which the browser's Find sets. */
function Fold({ children }) {
  const ref = useRef(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (isOpen) ref.current.removeAttribute('hidden');
    else ref.current.setAttribute('hidden', 'until-found');
  });
  useEffect(() => {
    const element = ref.current;
    const open = () => setOpen(true);
    element.addEventListener('beforematch', open);
    return () => element.removeEventListener('beforematch', open);
  }, []);
  return h('div', { ref }, children);
}

/** Its input is in the page only while it is open. */
function Call({ callId, name, arguments: input }) {
  const [isOpen, setOpen] = useState(false);
  return h(
    'div',
    { 'data-chat-call-id': callId },
    h('div', { role: 'button', tabIndex: 0, 'aria-expanded': isOpen, onClick: () => setOpen(!isOpen) }, name),
    isOpen && h('pre', null, input),
  );
}

/** A call lies in a group of steps, within the fold of its whole turn. */
export function renderWork(events) {
  return events.map(({ type, seq: key, data }) => {
    if (type === 'tool/call') return h(Fold, { key }, h(Fold, null, h(Call, data)));
    if (type !== 'assistant/message') return null;
    const rowKey = keyOf('assistant-step', `${data.turn}:${data.step}`);
    return h('p', { key, 'data-chat-flow-key': rowKey, 'data-chat-node-key': rowKey }, textOf(data.message));
  });
}
