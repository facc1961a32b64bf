import { html, type TemplateResult } from 'lit';
import { translator, type Language, type Translate } from '../sections/exhibit.js';

interface Stop {
  name: string;
  hint: string;
  /** The step of the script, or the route of the host, that shows that the visitor has been here. */
  mark: RegExp;
}

function stops(t: Translate): Stop[] {
  return [
    {
      name: t('Comment', '批注计划'),
      hint: t(
        'Select “every request is refused” in the plan, add a comment, and press Revise plan.',
        '在计划中选中“拒绝所有请求”，添加批注，然后点击“修改计划”。',
      ),
      mark: /^revise$/,
    },
    {
      name: t('Accept', '接受计划'),
      hint: t(
        'See what was revised under the plan’s Changes tab, then press Accept plan.',
        '在计划的“改动”标签页中查看修改了什么，然后点击“接受计划”。',
      ),
      mark: /^work$/,
    },
    {
      name: t('Requirements', '需求'),
      hint: t(
        'Open Requirements to see what the agent understood. Confirm, edit or tick off an item.',
        '打开“需求”，看看智能体是如何理解的。可以确认、编辑或勾选其中的条目。',
      ),
      mark: /^requirements\//,
    },
    {
      name: t('Note', '提醒'),
      hint: t(
        'Once the work is done, a second reader spots something. Press Learn more on its note.',
        '工作完成后，观察者会发现一个问题。在它的提醒上点击“了解更多”。',
      ),
      mark: /^observer\/act$/,
    },
    {
      name: t('Changes', '审阅改动'),
      hint: t(
        'Press Review changes under the work, comment on the line with TIMEOUT_MS, and press Send feedback.',
        '点击这项工作下方的“审阅改动”，批注 TIMEOUT_MS 所在的行，然后点击“发送意见”。',
      ),
      mark: /^feedback\/send$/,
    },
    {
      name: t('Retry', '重试'),
      hint: t(
        'Edit or retry a turn, with Restore files ticked. Look at Files, and then try Undo restore.',
        '编辑或重试某一轮，并勾选“还原文件”。看看“文件”，再试试“撤销还原”。',
      ),
      mark: /^branches\/create$/,
    },
    {
      name: t('Clarify', '追问澄清'),
      hint: t(
        'Switch Clarification on and send a message. The agent asks before it changes anything.',
        '打开“追问澄清”再发送一条消息，智能体会先提问再动手。',
      ),
      mark: /^clarify$/,
    },
    {
      name: t('Remember', '复盘与记忆'),
      hint: t(
        'Review the session, and write the memories that you want. A new session is given them.',
        '复盘本次会话，写入你想保留的记忆。新的会话会收到这些记忆。',
      ),
      mark: /^memory-candidates\/answer$/,
    },
  ];
}

/** The loop as a row of stops, with what to do at one of them. */
export class Guide {
  /** The visitor's pick, which lasts until they finish another stop. */
  #picked: { index: number; doneCount: number } | undefined;

  constructor(private readonly update: () => void) {}

  render(reached: string[], language: Language): TemplateResult {
    const t = translator(language);
    const all = stops(t);
    const done = all.map(({ mark }) => reached.some((one) => mark.test(one)));
    const doneCount = done.filter(Boolean).length;
    // Once the plan is accepted, it is too late to comment on it.
    const next = done.indexOf(false, done[1] ? 1 : 0);
    const current = this.#picked?.doneCount === doneCount ? this.#picked.index : next;
    const pick = (index: number): void => {
      this.#picked = { index, doneCount };
      this.update();
    };
    const renderStop = ({ name }: Stop, index: number): TemplateResult => html`
      <li>
        <button aria-current=${index === current ? 'step' : 'false'} @click=${() => pick(index)}>
          ${done[index] ? html`<span class="mark done" role="img" aria-label=${t('Done:', '已完成：')}>✓</span>` : html`<span class="mark">${index + 1}</span>`}
          <span class="name">${name}</span>
        </button>
      </li>
    `;
    const finished = t(
      'That is the whole loop. Elements shows each part on its own.',
      '整个流程到此结束。“组件”页逐一展示每个部分。',
    );
    return html`
      <nav class="guide" aria-label=${t('Things to try', '体验步骤')}>
        <ol>
          ${all.map(renderStop)}
        </ol>
        <p aria-live="polite">${all[current]?.hint ?? finished}</p>
      </nav>
    `;
  }
}
