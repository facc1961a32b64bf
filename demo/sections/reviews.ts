import type { MemoryAnswerEvent, Offer, Review } from 'dsh-review-kit/elements';
import { html } from 'lit';
import type { Language, Section } from './section.js';

const PROJECT = '/projects/shop';

const strings = {
  en: {
    title: 'Review and remember',
    intro: "“Review” brings sample candidates. Those that you write become real memories on this page's host.",
    name: 'Rate limits for the public API (sample)',
    summary: 'We added a token bucket for each API key, and moved the limits into configuration.',
    rest: '## Conclusions and decisions\n\n- Counts are kept in Redis. Memory alone was rejected, since each server would count by itself.\n\n## Successful practices\n\n- Replay a day of real traffic before choosing a limit.\n\n## Candidate long-term memories',
    candidates: [
      'Rate limits are set in `config/limits.json`.',
      'The API answers 429 with a Retry-After header.',
      'Use pnpm.',
    ],
  },
  zh: {
    title: '复盘与记忆',
    intro: '点击“复盘”会出现示例候选项。写入的条目会成为本页服务端上真实的记忆。',
    name: '公开 API 的限流（示例）',
    summary: '我们为每个 API 密钥加了令牌桶，并把上限移到了配置中。',
    rest: '## 结论与决定\n\n- 计数保存在 Redis 中。只用内存的方案被否决，因为每台服务器会各算各的。\n\n## 成功经验\n\n- 确定上限之前，先回放一天的真实流量。\n\n## 候选长期记忆',
    candidates: ['限流上限在 `config/limits.json` 中设置。', 'API 返回 429 时带有 Retry-After 头。', '使用 pnpm。'],
  },
};

function reviewOf(language: Language): Review {
  const { name, summary, rest, candidates } = strings[language];
  const text = `## ${language === 'zh' ? '会话摘要' : 'Session summary'}\n\n${summary}\n\n${rest}\n\n${candidates.map((item) => `- ${item}`).join('\n')}`;
  return {
    id: `sample-${language}`,
    sessionId: 'sample',
    title: name,
    project: PROJECT,
    createdAt: Date.now(),
    summary,
    text,
  };
}

function offerOf(language: Language): Offer {
  const candidates = strings[language].candidates.map((text) => ({
    text,
    match: text.includes('pnpm') ? ({ kind: 'instructions', file: 'AGENTS.md', text: 'Use pnpm' } as const) : undefined,
  }));
  return { reviewId: `sample-${language}`, project: PROJECT, candidates, existing: [] };
}

export const reviews: Section = {
  order: 40,
  tags: [
    'review-session-button',
    'memory-candidates',
    'review-notice',
    'reviews-page',
    'review-archive-list',
    'memory-list',
  ],
  events: ['review-request', 'memory-answer', 'session-open', 'review-delete'],
  strings,
  start(gallery) {
    const archive = [reviewOf('en'), reviewOf('zh')];
    const outcome = { kind: 'archived' } as const;
    let offer: Offer | undefined;
    const setOffer = (value: Offer | undefined): void => {
      offer = value;
      gallery.update();
    };
    const write = async ({ chosen }: MemoryAnswerEvent['detail']): Promise<void> => {
      for (const { text, isEverywhere } of chosen)
        await gallery.client.post('memories/save', { text, project: isEverywhere ? '' : PROJECT });
      setOffer(undefined);
    };
    return () => html`
      <div class="box chat">
        <memory-candidates .offer=${offer} @memory-answer=${(event: MemoryAnswerEvent) => event.waitUntil(write(event.detail))}></memory-candidates>
        <review-notice .outcome=${outcome} ?hidden=${offer !== undefined}></review-notice>
        <div class="strip"><review-session-button @review-request=${() => setOffer(offerOf(gallery.language))}></review-session-button></div>
      </div>
      <reviews-page class="box chat" .reviews=${archive}></reviews-page>
    `;
  },
};
