import type { FeedEvent, HostClient, NoteChatEvent } from 'dsh-review-kit/elements';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { translator } from './exhibit.js';
import { observerExhibits, sampleNotes } from './observer-states.js';
import type { Gallery, Language, Section } from './section.js';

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
    sample: 'Sample note, written in advance',
    hint: 'No model was called. Set REVIEW_KIT_MODEL_URL and REVIEW_KIT_MODEL for real ones.',
    real: 'Notes from your endpoint, on a sample conversation about a database migration.',
    next: 'Show another sample',
    check: 'Check the sample conversation',
    composer: 'A stand-in for the composer',
    settings: "The observer's settings",
  },
  zh: {
    title: '你应该知道',
    intro: '另一位读者旁观较长的任务，在你可能忽略某件事时提醒你。',
    sample: '示例提醒，为预先写好的内容',
    hint: '未调用模型。设置 REVIEW_KIT_MODEL_URL 和 REVIEW_KIT_MODEL 可获得真实提醒。',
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

function start(gallery: Gallery, client: HostClient): () => TemplateResult {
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
  client.get('observer/models', {}).then(
    ({ models }) => set(() => (sessionId = models.length > 0 ? 'gallery-observer' : '')),
    // The settings below say why the host cannot be reached.
    () => undefined,
  );

  function onChat(event: NoteChatEvent): void {
    set(() => (draft = event.detail.text));
    event.waitUntil(Promise.resolve());
  }

  async function onNext(): Promise<void> {
    shown++;
    problem = '';
    gallery.update();
    if (!sessionId) return;
    await checkSample(client, sessionId, gallery.language).catch((error: unknown) =>
      set(() => (problem = (error as Error).message)),
    );
  }

  return () => {
    const { language } = gallery;
    const text = strings[language];
    const samples = sampleNotes(translator(language)).map((note) => ({ ...note, id: `${note.id}-${shown}`, shownAt }));
    // A set property would stand in place of the host's notes.
    const notes = sessionId ? undefined : samples;
    return html`
      <div class="actions">
        <button @click=${onNext}>${sessionId ? text.check : text.next}</button>
        <ysk-history .sessionId=${sessionId} .notes=${notes} @note-check=${() => sessionId || onNext()}></ysk-history>
      </div>
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <div class="columns">
        <div>
          <span class="caption">${sessionId ? text.real : text.sample}</span>
          <div class="stack">
            <ysk-note
              .sessionId=${sessionId}
              .note=${notes?.[shown % notes.length]}
              .hasDraft=${draft.trim() !== ''}
              @note-chat=${onChat}
            ></ysk-note>
            <textarea
              class="box"
              rows="5"
              aria-label=${text.composer}
              placeholder=${text.composer}
              .value=${live(draft)}
              @input=${(event: Event) => set(() => (draft = (event.target as HTMLTextAreaElement).value))}
            ></textarea>
            ${sessionId ? nothing : html`<p class="hint">${text.hint}</p>`}
          </div>
        </div>
        <div><span class="caption">${text.settings}</span><ysk-settings class="box"></ysk-settings></div>
      </div>
    `;
  };
}

export const observer: Section = {
  order: 70,
  exhibits: observerExhibits,
  events: ['note-action', 'note-chat', 'note-check', 'observer-resume', 'observer-settings-change', 'topic-remove'],
  strings,
  start,
};
