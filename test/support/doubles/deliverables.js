// DSH 0.2's card of a turn's changed files, from packages/client/ui-deliverables/src/client/: index.ts@4379eaf,
// Deliverables.tsx@59ba482 and ChangedFiles.tsx@8b7c308. It runs in the browser.
import { createElement as h } from 'react';

/** The card shows only while developer tools are on, and only for the `turns` whose summary DSH still serves. */
export function registerChangedFiles(slots, turns) {
  const Tail = ({ turn, renderSlot }) => {
    if (!renderSlot) throw new Error('only DSH may render an entry that has slots');
    return turns.includes(turn.turn) && h('div', { 'data-changed-files': true }, 'Stock changed files');
  };
  const id = '@deepseek-ai/dsh-client-ui-deliverables';
  return slots.register({ name: 'conversation.chat.turnTail', id, locale: 'deliverables', children: {} }, Tail);
}
