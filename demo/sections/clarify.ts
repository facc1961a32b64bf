import type { RequirementsCorrectEvent, TaskContract } from 'dsh-review-kit/elements';
import { html, nothing } from 'lit';
import type { Section } from './section.js';

const strings = {
  en: {
    title: 'Clarify and record',
    intro: "The switch is kept by this page's host. The question and the record are samples.",
    question: 'Should the limit apply to each key, or to each account?',
    askAgain: 'Ask again',
    draft: 'Your message',
    goal: 'Limit how often the public API can be called',
    deliverables: ['A limiter in front of every public route', 'A 429 reply that says when to try again'],
    constraints: ['Keep the present error format', 'Keep the counts in memory', 'Keep the counts in Redis'],
    assumptions: ['One region is enough for now'],
  },
  zh: {
    title: '澄清与需求',
    intro: '开关状态保存在本页的服务端。问题和需求记录仅为示例。',
    question: '上限应按密钥计算，还是按账户计算？',
    askAgain: '再问一次',
    draft: '你的消息',
    goal: '限制公开 API 的调用频率',
    deliverables: ['为每个公开路由加上限流', '返回 429 并说明何时可以重试'],
    constraints: ['保持现有的错误格式', '计数保存在内存中', '计数保存在 Redis 中'],
    assumptions: ['目前只需支持一个区域'],
  },
};

/** The second revision has the last constraint in place of the one before it. */
function recordOf(
  { goal, deliverables, constraints, assumptions, question }: (typeof strings)['en'],
  revision: number,
): TaskContract {
  return {
    ...{
      id: 'sample',
      sessionId: 'sample',
      sourceVersion: 'sample',
      revision,
      evidence: [],
      readiness: 'pending',
      updatedAt: 0,
    },
    ...{ goal, deliverables, inScope: [], outOfScope: [], acceptance: [], assumptions, questions: [question] },
    constraints: constraints.filter((_, index) => index === 0 || index === revision),
  };
}

export const clarify: Section = {
  order: 30,
  tags: ['clarify-toggle', 'clarify-waiting', 'requirements-card'],
  events: ['clarify-change', 'clarify-defaults', 'requirements-correct'],
  strings,
  start(gallery) {
    let isWaiting = true;
    const setWaiting = (value: boolean): void => {
      isWaiting = value;
      gallery.update();
    };
    const onCorrect = ({ detail }: RequirementsCorrectEvent): void => {
      const field = document.querySelector<HTMLTextAreaElement>('#clarify-draft');
      if (!field) return;
      field.value = [field.value, detail.text].filter(Boolean).join('\n\n');
      field.focus();
    };
    return () => {
      const text = strings[gallery.language];
      return html`
        <div class="box chat">
          <div class="strip">
            <requirements-card .record=${recordOf(text, 2)} .previous=${recordOf(text, 1)} @requirements-correct=${onCorrect}></requirements-card>
            <clarify-waiting .questions=${isWaiting ? [text.question] : []} @clarify-defaults=${() => setWaiting(false)}></clarify-waiting>
            ${isWaiting ? nothing : html`<button @click=${() => setWaiting(true)}>${text.askAgain}</button>`}
          </div>
          <p>${text.question}</p>
          <textarea id="clarify-draft" class="box" rows="2" aria-label=${text.draft} placeholder=${text.draft}></textarea>
          <div class="strip"><clarify-toggle session-id="gallery"></clarify-toggle></div>
        </div>
      `;
    };
  },
};
