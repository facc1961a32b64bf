import type { ChatMessage } from 'dsh-review-kit/chat';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { callsOf, textOf, type MadeCall } from '../script/scene.js';
import type { Translate } from '../sections/exhibit.js';

function labelOf({ step, tool }: MadeCall, t: Translate): string | undefined {
  const byTool: Partial<Record<string, string>> = {
    read_file: t('Read', '读取'),
    write_file: t('Wrote', '写入'),
    delete_file: t('Deleted', '删除'),
    session_memory: t('Proposed a memory', '提议了一条记忆'),
    ask_user_question: step === 'clarify' ? t('Asked a question', '提出了问题') : t('Asked for a review', '请求审阅'),
  };
  if (step === 'record') return t('Recorded the requirements', '记录了需求');
  return step === 'claim' ? t('Reported on the criteria', '报告了验收结果') : byTool[tool];
}

function renderCall(call: MadeCall, t: Translate): TemplateResult | typeof nothing {
  const label = labelOf(call, t);
  const { path } = call.input;
  return label ? html`<p class="call">${label} ${path ? html`<code>${path}</code>` : nothing}</p>` : nothing;
}

function renderMessage(sessionId: string, message: ChatMessage, index: number, t: Translate): TemplateResult {
  const text = message.role === 'tool' ? '' : textOf(message);
  const content =
    message.role === 'user'
      ? html`<p class="mine">${text}</p>`
      : html`<markdown-view .markdown=${text}></markdown-view>`;
  return html`
    ${text ? html`<review-kit-message .sessionId=${sessionId} .index=${index}>${content}</review-kit-message>` : nothing}
    ${callsOf(message, []).map((call) => renderCall(call, t))}
  `;
}

export function renderTranscript(sessionId: string, messages: ChatMessage[], t: Translate): unknown {
  return keyed(
    sessionId,
    messages.map((message, index) => renderMessage(sessionId, message, index, t)),
  );
}
