import type {
  BranchPreview,
  BranchRequest,
  BranchSelectEvent,
  BranchSubmitEvent,
  EditRequestEvent,
  ModelOption,
  RetryRequestEvent,
} from 'dsh-review-kit/elements';
import { html, type TemplateResult } from 'lit';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Edit and retry',
    intro:
      'Edit the message or retry the answer, then page between the branches. No model runs here: the answers are samples.',
    prompt: 'Raise the limit to 200 requests a minute, and run the tests.',
    answer: 'I changed src/limits.ts, and the tests pass.',
    redone: (branch: number): string => `A sample answer, in branch ${branch}.`,
  },
  zh: {
    title: '编辑与重试',
    intro: '编辑消息或重试回答，然后在分支之间切换。此处不运行模型，回答仅为示例。',
    prompt: '把上限提高到每分钟 200 次，然后运行测试。',
    answer: '已修改 src/limits.ts，测试全部通过。',
    redone: (branch: number): string => `示例回答，位于第 ${branch} 个分支。`,
  },
};

const EFFORTS = [
  { id: 'low', name: 'Low' },
  { id: 'high', name: 'High' },
];
const MODELS: ModelOption[] = ['Small', 'Large'].map((name) => ({
  provider: 'sample',
  providerName: 'Sample',
  model: name,
  name: `${name} model`,
  acceptsImages: true,
  efforts: EFFORTS,
  defaultEffort: 'high',
}));

const STEERED = { sessionId: 'sample-1', text: '', imageCount: 0, steering: ['npm run test:unit'], goesBack: false };

function previewOf(messageId: string, text: string): BranchPreview {
  return {
    ...{
      messageId,
      text,
      images: [],
      uncarried: [],
      steering: [],
      joinsEarlier: false,
      goesBack: false,
      laterTurns: 0,
      isRunning: false,
    },
    effects: { files: ['src/limits.ts'], commands: 1, tools: [] },
    model: { provider: 'sample', model: 'Small' },
  };
}

export const branches: Section = {
  order: 20,
  tags: ['message-edit-dialog', 'edit-message-button', 'retry-button', 'branch-pager', 'branch-notice'],
  events: ['edit-request', 'retry-request', 'branch-submit', 'branch-select'],
  strings,
  start(gallery) {
    /** What each branch sent. The first is the sample, in the page's language. */
    const sent: (BranchRequest | undefined)[] = [undefined];
    let current = 0;
    const show = (branch: number): void => {
      current = branch;
      gallery.update();
    };
    const dialog = (): HTMLElementTagNameMap['message-edit-dialog'] | null =>
      document.querySelector('message-edit-dialog');
    const onSubmit = (event: BranchSubmitEvent): void =>
      event.waitUntil(Promise.resolve(show(sent.push(event.detail) - 1)));

    return (): TemplateResult => {
      const { prompt, answer, redone } = strings[gallery.language];
      const sessions = sent.map((_, index) => `sample-${index + 1}`);
      const [sessionId = '', text] = [sessions[current], sent[current]?.text ?? prompt];
      return html`
        <div
          class="box chat"
          @edit-request=${({ detail }: EditRequestEvent) => dialog()?.edit(detail)}
          @retry-request=${({ detail }: RetryRequestEvent) => dialog()?.retry(detail)}
          @branch-select=${({ detail }: BranchSelectEvent) => show(sessions.indexOf(detail.sessionId))}
        >
          <p class="mine">${text}</p>
          <div class="strip end">
            <edit-message-button .sessionId=${sessionId} turn="1"></edit-message-button>
            <branch-pager .sessionId=${sessionId} .sessions=${sessions}></branch-pager>
          </div>
          <p>${current === 0 ? answer : redone(current + 1)}</p>
          <div class="strip"><retry-button .sessionId=${sessionId} turn="1"></retry-button></div>
          <branch-notice .outcome=${STEERED}></branch-notice>
          <message-edit-dialog .preview=${previewOf(gallery.language, text)} .models=${MODELS} @branch-submit=${onSubmit}></message-edit-dialog>
        </div>
      `;
    };
  },
};
