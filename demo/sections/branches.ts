import type {
  BranchRequest,
  BranchSelectEvent,
  BranchSubmitEvent,
  EditRequestEvent,
  RetryRequestEvent,
} from 'dsh-review-kit/elements';
import { html, type TemplateResult } from 'lit';
import { branchExhibits, MODELS, sampleOutcome, samplePreview } from './branches-states.js';
import { translator } from './exhibit.js';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Edit and retry',
    intro:
      'Edit the message or retry the answer, then page between the branches. No model runs here: the answers are samples.',
    answer: 'I changed src/limits.ts, and the tests pass.',
    redone: (branch: number): string => `A sample answer, in branch ${branch}.`,
  },
  zh: {
    title: '编辑与重试',
    intro: '编辑消息或重试回答，然后在分支之间切换。此处不运行模型，回答仅为示例。',
    answer: '已修改 src/limits.ts，测试全部通过。',
    redone: (branch: number): string => `示例回答，位于第 ${branch} 个分支。`,
  },
};

export const branches: Section = {
  order: 20,
  exhibits: branchExhibits,
  events: ['edit-request', 'retry-request', 'branch-submit', 'branch-select', 'branch-notice-close'],
  strings,
  start(gallery) {
    /** What each branch sent. The first is the sample, in the page's language. */
    const sent: (BranchRequest | undefined)[] = [undefined];
    let current = 0;
    let showsNotice = false;
    const show = (branch: number, isNew = false): void => {
      current = branch;
      showsNotice = isNew;
      gallery.update();
    };
    const dialog = (): HTMLElementTagNameMap['message-edit-dialog'] | null =>
      document.querySelector('message-edit-dialog');
    const onSubmit = (event: BranchSubmitEvent): void =>
      event.waitUntil(Promise.resolve(show(sent.push(event.detail) - 1, true)));

    return (): TemplateResult => {
      const { answer, redone } = strings[gallery.language];
      const t = translator(gallery.language);
      const preview = samplePreview(t);
      const sessions = sent.map((_, index) => `sample-${index + 1}`);
      const sessionId = sessions[current] ?? '';
      const text = sent[current]?.text ?? preview.text;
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
          <branch-notice
            .outcome=${showsNotice ? sampleOutcome(t) : undefined}
            @branch-notice-close=${() => show(current)}
          ></branch-notice>
          <message-edit-dialog
            .preview=${{ ...preview, text }}
            .models=${MODELS}
            @branch-submit=${onSubmit}
          ></message-edit-dialog>
        </div>
      `;
    };
  },
};
