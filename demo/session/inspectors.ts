// What is behind the conversation: the project's files, and what the model was sent.
import type { ChatMessage, ChatRequest } from 'dsh-review-kit/chat';
import { html, type TemplateResult } from 'lit';
import { textOf } from '../script/scene.js';
import type { Translate } from '../sections/exhibit.js';

const FIRST_FILE = 'src/gateway.ts';

export class FileViewer {
  #picked = FIRST_FILE;

  constructor(private readonly update: () => void) {}

  render(files: Map<string, string>, t: Translate): TemplateResult {
    const shown = files.has(this.#picked) ? this.#picked : FIRST_FILE;
    const pick = (path: string): void => {
      this.#picked = path;
      this.update();
    };
    return html`
      <div class="files">
        <ul aria-label=${t('Files of the project', '项目文件')}>
          ${[...files.keys()].map((path) => html`<li><button aria-current=${path === shown} @click=${() => pick(path)}>${path}</button></li>`)}
        </ul>
        <pre tabindex="0" role="group" aria-label=${shown}>${files.get(shown)}</pre>
      </div>
    `;
  }
}

function renderMessage(message: ChatMessage): TemplateResult {
  const calls = (message.tool_calls ?? []).map(
    (call) => `${call.function?.name ?? ''}(${call.function?.arguments ?? ''})`,
  );
  return html`<li>
    <span class="caption">${message.role}</span>
    <pre>${[textOf(message), ...calls].filter(Boolean).join('\n')}</pre>
  </li>`;
}

export function renderRequest(request: ChatRequest | undefined, t: Translate): TemplateResult {
  if (!request)
    return html`<p class="blank">
      ${t('The model has not been called in this session since the page loaded.', '页面加载以来，本会话还没有调用过模型。')}
    </p>`;
  const title = t(
    'The last request to the model, newest message first, with all that the kit added.',
    '最近一次发给模型的请求，最新的消息在前，包含审阅工具添加的全部内容。',
  );
  return html`
    <div class="request" tabindex="0" role="group" aria-labelledby="request-title">
      <p id="request-title" class="hint">${title}</p>
      <ol reversed>
        ${request.messages.toReversed().map(renderMessage)}
      </ol>
    </div>
  `;
}
