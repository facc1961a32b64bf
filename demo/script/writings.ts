// The longer things that the script writes.
import type { Requirements } from 'dsh-review-kit/host';
import type { Translate } from '../sections/exhibit.js';
import type { Scene } from './scene.js';

export function requirements(t: Translate): Partial<Requirements> & Pick<Requirements, 'acceptance'> {
  return {
    goal: t('Keep one client from taking the public API down', '防止单个客户端拖垮公共 API'),
    deliverables: [t('A rate limit for each API key', '按 API 密钥限流')],
    constraints: [t('No work begins before the plan is accepted', '计划被接受之前不开始动手')],
    acceptance: [
      t('A request over the limit gets a 429', '超出限额的请求返回 429'),
      t('The old throttle is gone', '旧的限流器已移除'),
      t('An outage of Redis does not take the API down', 'Redis 故障不会导致 API 中断'),
    ],
    assumptions: [t('One Redis serves all gateways', '所有网关共用一个 Redis')],
    questions: [t('Do internal callers need a limit too?', '内部调用方也需要限流吗？')],
  };
}

export function clarifyingQuestion(scene: Scene): object {
  const { t } = scene;
  if (scene.did('work')) {
    return {
      id: 'wait',
      question: t('How long should a refused client be told to wait?', '应当让被拒绝的客户端等待多久？'),
      options: [
        {
          label: t('60 seconds (Recommended)', '60 秒（推荐）'),
          description: t('Its bucket is full again by then.', '届时令牌桶已经补满。'),
        },
        {
          label: t('10 seconds', '10 秒'),
          description: t('It is back sooner, and may be refused again.', '恢复得更快，但可能再次被拒绝。'),
        },
      ],
    };
  }
  return {
    id: 'audience',
    question: t('Which clients is this work for?', '这项工作针对哪些客户端？'),
    options: [
      {
        label: t('All clients (Recommended)', '所有客户端（推荐）'),
        description: t('One rule, and the least code.', '规则统一，代码最少。'),
      },
      {
        label: t('Only the Free plan', '仅免费版'),
        description: t('Paying customers see no change.', '付费客户不受影响。'),
      },
    ],
  };
}

export function sessionReview(scene: Scene): string {
  const { t } = scene;
  const isBuilt = scene.did('work');
  const state = isBuilt
    ? t(
        'The plan was accepted, and the limiter is in `src/limits/bucket.ts`.',
        '计划已被接受，限流器位于 `src/limits/bucket.ts`。',
      )
    : t('The fix is not built yet.', '修复尚未实现。');
  return t(
    `## Session summary
One client took the API down, because the old throttle never refused a request. ${state}

## Conclusions and decisions
Each API key is to have a token bucket in Redis. A sliding window was rejected, since it costs one entry for each request.

## Successful practices
Reviewing the plan first shows a risky step while it is still cheap to change.

## Candidate long-term memories
- Rate limits in this API apply to each API key, with a token bucket in Redis.
- The gateway's timeout is 30 seconds, and changes only on request.
- Work on the gateway starts only after its plan has been reviewed.`,
    `## 会话摘要
旧的限流器从不拒绝请求，导致一个客户端拖垮了 API。${state}

## 结论与决定
每个 API 密钥使用一个保存在 Redis 中的令牌桶。滑动窗口因每个请求都要占用一条记录而被否决。

## 成功经验
先审阅计划，可以在改动成本还很低时发现有风险的步骤。

## 候选长期记忆
- 本 API 按 API 密钥限流，令牌桶保存在 Redis 中。
- 网关超时为 30 秒，未经要求不得修改。
- 改动网关之前，先写好计划并通过审阅。`,
  );
}

/** The observer's reply. It has one thing to say, for as long as that is true. */
export function observation(scene: Scene): string {
  const evidence = 'export const TIMEOUT_MS = 5_000;';
  const line = scene.t(
    'The agent also cut the gateway’s timeout from 30 seconds to 5, which the plan did not ask for.',
    '智能体还把网关超时从 30 秒改成了 5 秒，而计划中并没有这一项。',
  );
  const explanation = scene.t(
    'The change is in `src/gateway.ts`, and the agent’s summary leaves it out. Slow requests, such as exports, would now fail. To have it put back, comment on that line in **Review changes**.',
    '改动位于 `src/gateway.ts`，智能体的总结里没有提到。导出之类的慢请求现在会失败。如需改回，请在**审阅改动**中批注这一行。',
  );
  if (scene.heard.includes('wants to know more')) return explanation;
  const isNews = scene.written('src/gateway.ts')?.includes(evidence) && !scene.heard.includes(line);
  return isNews ? `learn: ${line}\ntag: Heads up\nevidence: ${evidence}\nexplain: ${explanation}` : 'learn: none';
}
