// DSH 0.2's chat, from packages/client/ui-chat/src/client/chat/: MessageItem.tsx and register-node-renderers.ts@032cd27,
// ChatNodeSeat.tsx@792a98c and TurnTailNodeView.tsx@7c9145b. It runs in the browser.
import { createElement as h } from 'react';
import { keyOf } from './chat-work.js';

const textOf = ({ content }) => content.map(({ text = '' }) => text).join('');

/** The rows of a session's log. */
export function nodesOf(events) {
  const nodes = new Map();
  let turn;
  let closing = null;
  for (const { type, seq, data } of events) {
    const key = type === 'user/message' ? keyOf('input-message', data.id) : `n${seq}`;
    const add = (kind, more) => nodes.set(key, { key, kind, location: { turn }, ...more });
    if (type === 'turn/start') [turn, closing] = [{ turn: data.turn, status: 'open', data: new Map() }, null];
    if (type === 'user/message' && data.source.kind === 'user') add('user', { id: data.id, data });
    if (type === 'assistant/message' && textOf(data.message))
      closing = { finalNode: { messageId: data.message.id }, text: textOf(data.message) };
    if (type !== 'turn/end') continue;
    turn.status = 'closed';
    turn.data.set('turn-tail', { closing });
    add('turn-tail', { data: { closing } });
  }
  return nodes;
}

/** In later releases the user's row owns a slot, and breaks if anything but DSH renders it. */
export function registerStockRows(slots, generation) {
  const hasSlot = generation === 'late';
  const UserRow = ({ node, renderSlot, t }) =>
    h(
      'div',
      null,
      hasSlot && renderSlot('conversation.chat.user.before', { source: node.data.source, kind: 'user' }),
      h('p', null, textOf(node.data)),
      h('div', { className: 'actions' }, h('button', null, t('Copy'))),
    );
  const Tail = ({ node: { data, location }, renderSlot }) =>
    h(
      'div',
      { 'data-turn-tail': location.turn.turn },
      data.closing?.text,
      renderSlot('conversation.chat.turnTail', { turn: location.turn }),
      data.closing && renderSlot('conversation.chat.assistant-actions', data.closing.finalNode),
    );
  slots.register(
    { name: 'conversation.chat.node', key: 'user', locale: 'chat', children: hasSlot ? {} : undefined },
    UserRow,
  );
  slots.register({ name: 'conversation.chat.node', key: 'turn-tail', children: {} }, Tail);
}

export function renderChat(nodes, renderNode) {
  return [...nodes.values()].map((node) =>
    h(
      'div',
      {
        key: node.key,
        'data-chat-flow-key': node.key,
        'data-chat-node-key': node.key,
        'data-chat-flow-kind': node.kind,
      },
      renderNode(node),
    ),
  );
}
