// DSH 0.2's rows of tool calls, from packages/client/ui-tool/src/client/: contract/slots.ts@066f615, and in
// tool/toolviews/ ask-question-row.tsx@f7ef25e and file-mutation-row.tsx@11c0285. It runs in the browser.
import { createElement as h } from 'react';

/** Each of these breaks without its locale and what it injects. */
export function registerStockToolRows(slots) {
  const register = (key, inject, Row) =>
    slots.register({ name: 'tool.call.toolview', key, locale: 'conversation', inject }, Row);
  register(
    'ask_user_question',
    (sessionId) => ({ revealPanel: () => sessionId }),
    ({ phase, revealPanel, t }) => `${t('Stock question')} ${phase} in ${revealPanel()}`,
  );
  register(
    'write',
    () => ({ resolveFilePath: (path) => `/${path}` }),
    ({ phase, resolveFilePath, t }) => `${t('Stock write')} ${phase} ${resolveFilePath('file')}`,
  );
}

/** A block that is being prepared has no `argsRaw`, and a settled one has no `phase`. */
export function renderToolCall(block, renderView) {
  const { callId, name: toolName, phase = 'result' } = block;
  const view = renderView({ callId, toolName, phase, block });
  return h('div', { key: callId, 'data-chat-call-id': callId }, view ?? `Generic ${toolName}`);
}
