import type { FeedEvent, HostClient, Note, NoteChatEvent } from 'dsh-review-kit/elements';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Gallery, Language, Section } from './section.js';

type Sample = Pick<Note, 'line' | 'tag' | 'explanation' | 'evidence'>;

const SAMPLES: Record<Language, Sample[]> = {
  en: [
    {
      tag: 'heads-up',
      line: 'The migration passes only because the agent skipped the 312 orders that have no currency.',
      evidence: 'skipped 312 rows where currency is null',
      explanation:
        'The new `orders.currency` column is required, and 312 old orders have no value for it. The agent filtered them out to get the migration through.\n\nThose orders will be **missing from the new table**. Give them a currency before you drop the old one.',
    },
    {
      tag: 'know',
      line: 'Creating this index blocks writes to the orders table until it is built.',
      explanation:
        'PostgreSQL blocks writes while it builds a plain index. `CREATE INDEX CONCURRENTLY` is slower, but does not.',
    },
  ],
  zh: [
    {
      tag: 'heads-up',
      line: '迁移之所以通过，是因为智能体跳过了 312 条没有币种的订单。',
      evidence: 'skipped 312 rows where currency is null',
      explanation:
        '新的 `orders.currency` 列不能为空，而 312 条旧订单没有这个值。智能体为了让迁移通过，把它们过滤掉了。\n\n这些订单**不会出现在新表中**。删除旧表之前，请先为它们补上币种。',
    },
    {
      tag: 'know',
      line: '创建这个索引期间，订单表将无法写入。',
      explanation: 'PostgreSQL 在建立普通索引时会阻塞写入。`CREATE INDEX CONCURRENTLY` 较慢，但不会阻塞。',
    },
  ],
};

const TASK = 'Move the orders to the new schema.';
const ANSWER = 'The migration ran, and the tests pass.';
const CONVERSATION = [
  { role: 'user', content: TASK },
  {
    role: 'assistant',
    content: '',
    tool_calls: [{ id: 'call_1', type: 'function', function: { name: 'bash', arguments: '{"command":"./migrate"}' } }],
  },
  { role: 'tool', tool_call_id: 'call_1', content: 'copied 48,113 rows\nskipped 312 rows where currency is null' },
];

const strings = {
  en: {
    title: 'You should know',
    intro: 'A second reader follows a long task, and speaks up when you may have missed something.',
    sample:
      'Sample note, written in advance. No model was called. Set REVIEW_KIT_MODEL_URL and REVIEW_KIT_MODEL for real ones.',
    real: 'Notes from your endpoint, on a sample conversation about a database migration.',
    next: 'Show another sample',
    check: 'Check the sample conversation',
    composer: 'A stand-in for the composer',
    settings: "The observer's settings",
  },
  zh: {
    title: '你应该知道',
    intro: '另一位读者旁观较长的任务，在你可能忽略某件事时提醒你。',
    sample: '示例提醒，为预先写好的内容，未调用模型。设置 REVIEW_KIT_MODEL_URL 和 REVIEW_KIT_MODEL 可获得真实提醒。',
    real: '来自你的模型接口的提醒，针对一段关于数据库迁移的示例对话。',
    next: '换一条示例',
    check: '检查示例对话',
    composer: '模拟的输入框',
    settings: '观察者设置',
  },
};

/** What an embedding client does: report the conversation as it goes, and here ask for a check at its end. */
async function checkSample(client: HostClient, sessionId: string, language: Language): Promise<void> {
  const events: FeedEvent[] = [
    { type: 'close', sessionId },
    { type: 'message', sessionId, turn: 1, text: TASK },
    { type: 'request', sessionId, turn: 1, step: 1, messages: CONVERSATION },
    { type: 'reply', sessionId, turn: 1, text: ANSWER },
  ];
  for (const event of events) await client.post('observer/feed', event);
  await client.post('observer/check', { sessionId, language });
}

function start(gallery: Gallery): () => TemplateResult {
  const shownAt = Date.now();
  /** Empty unless the host has an endpoint, and then the elements follow the host. */
  let sessionId = '';
  let shown = 0;
  let draft = '';
  let problem = '';

  const set = (change: () => unknown): void => {
    change();
    gallery.update();
  };
  gallery.client.get('observer/models', {}).then(
    ({ models }) => set(() => (sessionId = models.length > 0 ? 'gallery-observer' : '')),
    // The settings below say why the host cannot be reached.
    () => undefined,
  );

  function onChat(event: NoteChatEvent): void {
    set(() => (draft = event.detail.text));
    event.waitUntil(Promise.resolve());
  }

  async function onNext(): Promise<void> {
    set(() => ([shown, problem] = [shown + 1, '']));
    if (!sessionId) return;
    await checkSample(gallery.client, sessionId, gallery.language).catch((error: unknown) =>
      set(() => (problem = (error as Error).message)),
    );
  }

  return () => {
    const { language } = gallery;
    const text = strings[language];
    const notes = SAMPLES[language].map((sample, index): Note => {
      return { ...sample, id: `sample-${index}-${shown}`, language, shownAt, origin: 'auto' };
    });
    return html`
      <div class="actions">
        <button @click=${onNext}>${sessionId ? text.check : text.next}</button>
        <ysk-history .sessionId=${sessionId} .notes=${notes} @note-check=${() => sessionId || onNext()}></ysk-history>
      </div>
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <div class="columns">
        <div>
          <span class="caption">${sessionId ? text.real : text.sample}</span>
          <div style="display: grid; align-content: start; gap: 8px">
            <ysk-note .sessionId=${sessionId} .note=${notes[shown % notes.length]} .hasDraft=${draft.trim() !== ''} @note-chat=${onChat}></ysk-note>
            <textarea class="box" rows="5" aria-label=${text.composer} placeholder=${text.composer} .value=${live(draft)}
              @input=${(event: Event) => set(() => (draft = (event.target as HTMLTextAreaElement).value))}></textarea>
          </div>
        </div>
        <div><span class="caption">${text.settings}</span><ysk-settings class="box"></ysk-settings></div>
      </div>
    `;
  };
}

export const observer: Section = {
  order: 70,
  tags: ['ysk-note', 'ysk-history', 'ysk-settings'],
  events: ['note-action', 'note-chat', 'note-check', 'observer-settings-change', 'topic-remove'],
  strings,
  start,
};
