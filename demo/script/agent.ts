// The scripted model. It keeps no state and reads only its request, so it also works in a branch and after a reload.
import type { ChatMessage, ChatQuestion } from 'dsh-review-kit/chat';
import type { Answer, PlanDecision, RequirementsReading } from 'dsh-review-kit/host';
import english from '../plans/rate-limits.md';
import chinese from '../plans/rate-limits.zh.md';
import { FAILS_OPEN, oneLine, revisePlan } from './plan-revision.js';
import { BUCKET, FLOOD_TEST, FORGIVING_BUCKET, LIMITED_GATEWAY } from './project.js';
import { prompts } from './prompts.js';
import { commentsIn, rework } from './rework.js';
import { act, parsed, say, textOf, type Call, type MadeCall, type Scene, type Step } from './scene.js';
import { clarifyingQuestion, requirements, sessionReview } from './writings.js';

const PLAN_HEADER = '[plan-review]';
const GATEWAY = 'src/gateway.ts';
const REQUIREMENTS_TOOL = 'mood_requirements';
const ACCEPT = 'Accept plan';
const REVIEW_REQUEST = /The user asks for a review of this session|用户希望复盘本次会话/;
const REMEMBER = /^(?:please |请)?(?:remember(?: that)?\b|记住)[\s:：，,]*(.+)/im;

const read = (path: string): Call => ['read_file', { path }];
const write = (path: string, text: string): Call => ['write_file', { path, text }];
const ask = (question: object): Call => ['ask_user_question', { questions: [question] }];
const hasFailed = ({ result }: MadeCall): boolean => result.startsWith('Error');

/** The version that the agent last put up for review. */
function planOf({ calls }: Scene): string | undefined {
  const asked = calls.findLast(({ step }) => step === 'plan' || step === 'revise');
  return (asked?.input.questions as ChatQuestion[] | undefined)?.[0]?.question;
}

const failsOpen = (scene: Scene): boolean => FAILS_OPEN.test(planOf(scene) ?? '');

function answerIn({ result }: MadeCall): Answer | undefined {
  return (parsed(result) as { answers?: Answer[] } | undefined)?.answers?.[0];
}

const isAcceptance = (call: MadeCall): boolean => answerIn(call)?.selected.includes(ACCEPT) ?? false;

function offer(step: Step, plan: string, words: string): ChatMessage {
  const options = [{ label: ACCEPT }, { label: 'Revise plan' }];
  return act(step, [ask({ id: 'plan-review', header: PLAN_HEADER, question: plan, options })], words);
}

function offerPlan(scene: Scene): ChatMessage {
  const sample = scene.t(english, chinese);
  return offer('plan', planOf(scene) ?? sample.slice(sample.indexOf('# ')), '');
}

function work(scene: Scene): ChatMessage {
  const bucket = write('src/limits/bucket.ts', failsOpen(scene) ? FORGIVING_BUCKET : BUCKET);
  return act('work', [bucket, write(GATEWAY, LIMITED_GATEWAY), ['delete_file', { path: 'src/throttle.ts' }]]);
}

const planOrWork = (scene: Scene): ChatMessage => (scene.calls.some(isAcceptance) ? work(scene) : offerPlan(scene));

function afterReview(scene: Scene): ChatMessage {
  const { t, latest } = scene;
  const review = latest.at(-1) as MadeCall;
  const answer = answerIn(review);
  if (isAcceptance(review)) return nextTask(scene);
  if (!answer)
    return say(
      t(
        'You closed the review, so I have not started. Write to me, and I will ask again.',
        '你关闭了审阅，所以我还没有动手。给我发条消息，我会再次提交计划。',
      ),
    );
  const sent = parsed(answer.custom) as Partial<PlanDecision> | undefined;
  const decision = { decision: '', comments: sent?.comments ?? [], note: sent?.note ?? answer.custom ?? '' };
  const revised = revisePlan(planOf(scene) ?? '', decision, t);
  return offer('revise', revised.plan, revised.answer);
}

function reportWork({ t }: Scene): ChatMessage {
  return say(
    t(
      'The limiter is in `src/limits/bucket.ts`, and the gateway now answers `429` to a key that is over its limit. The old throttle is gone.',
      '限流器位于 `src/limits/bucket.ts`，网关现在会对超出限额的密钥返回 `429`。旧的限流器已移除。',
    ),
  );
}

function claimCriteria(scene: Scene): ChatMessage {
  if (!scene.did('record') || !scene.hasTool(REQUIREMENTS_TOOL)) return reportWork(scene);
  const recorded = scene.calls.findLast(({ step }) => step === 'record')?.input.requirements as {
    acceptance: string[];
  };
  const evidence = [GATEWAY, 'src/throttle.ts', 'src/limits/bucket.ts'];
  const criteria = recorded.acceptance.map((text, index) => ({
    text,
    met: index < 2 || failsOpen(scene),
    evidence: evidence[index],
  }));
  return act('claim', [[REQUIREMENTS_TOOL, { action: 'report', criteria }]]);
}

/** Each file that the last feedback comments on, as read and as it is to be. */
function reworkedFiles(scene: Scene): { path: string; text: string; answers: string[] }[] {
  const comments = commentsIn(scene.lastSaid('# Feedback on your changes'));
  const reads = scene.lastCallsOf('reread').filter((call) => !hasFailed(call));
  return reads.map(({ input, result }) => {
    const path = input.path as string;
    return {
      path,
      ...rework(
        result,
        comments.filter((comment) => comment.path === path),
        scene.t,
      ),
    };
  });
}

/** The number in the person's last answer, if they were asked. */
function secondsToWait(scene: Scene): string {
  const [asked] = scene.lastCallsOf('clarify');
  const answer = asked && answerIn(asked);
  return /\d+/.exec(answer?.selected[0] ?? answer?.custom ?? '')?.[0] ?? '60';
}

function acknowledge({ t }: Scene): ChatMessage {
  return say(
    t(
      'Your feedback reached me, as **Model input** shows. A real agent would now act on it.',
      '你的意见已送达，可在**模型输入**中查看。真实的智能体接下来会据此处理。',
    ),
  );
}

/** Whatever is next in the story. */
function nextTask(scene: Scene): ChatMessage {
  const { t } = scene;
  if (!scene.did('look')) return act('look', [read(GATEWAY), read('src/throttle.ts')]);
  if (!scene.did('work'))
    return scene.hasTool(REQUIREMENTS_TOOL)
      ? act('recall', [[REQUIREMENTS_TOOL, { action: 'read' }]])
      : planOrWork(scene);
  if (!scene.did('extend')) return act('open', [read(GATEWAY)]);
  return say(
    t(
      'That is the end of my script. You can still edit or retry any turn, review the session, or start over.',
      '我的脚本到此为止。你仍然可以编辑或重试任意一轮、复盘会话，或者重新开始。',
    ),
  );
}

const withWords = (words: string, reply: ChatMessage): ChatMessage => ({
  ...reply,
  content: [words, textOf(reply)].filter(Boolean).join('\n\n'),
});

const AFTER: Record<Step, (scene: Scene) => ChatMessage> = {
  look: () => act('reproduce', [write('test/flood.test.ts', FLOOD_TEST)]),
  reproduce: ({ t }) =>
    say(
      t(
        '`throttle()` works out a delay, but nothing waits for it. So the gateway **never refuses a request**, however many a client sends. I added a test that fails for this reason.',
        '`throttle()` 算出了延迟，却没有任何代码等待它。所以无论客户端发来多少请求，网关都**从不拒绝**。我加了一个因此而失败的测试。',
      ),
    ),
  clarify(scene) {
    const answer = answerIn(scene.latest[0] as MadeCall);
    const words = oneLine(answer?.selected[0] ?? answer?.custom ?? '');
    if (words === '')
      return say(scene.t('I will wait for your answer before I change anything.', '在你回答之前，我不会做任何改动。'));
    if (words.startsWith('Use your recommended defaults'))
      return withWords(scene.t('I will go with the recommended answer.', '我将采用推荐的答案。'), nextTask(scene));
    return withWords(
      scene.t(`Your answer was “${words}”, so I will go ahead.`, `你的回答是“${words}”，我这就开始。`),
      nextTask(scene),
    );
  },
  recall({ t, latest }) {
    const { revision, sourceVersion } = (parsed(latest[0]?.result) ?? {}) as Partial<RequirementsReading>;
    return act('record', [
      [
        REQUIREMENTS_TOOL,
        { action: 'record', expectedRevision: revision, sourceVersion, requirements: requirements(t) },
      ],
    ]);
  },
  record: planOrWork,
  plan: afterReview,
  revise: afterReview,
  work: claimCriteria,
  claim: reportWork,
  reread(scene) {
    const writes = reworkedFiles(scene).map(({ path, text }) => write(path, text));
    return writes.length > 0 ? act('rework', writes) : acknowledge(scene);
  },
  rework: (scene) =>
    say(
      reworkedFiles(scene)
        .flatMap(({ answers }) => answers)
        .join('\n'),
    ),
  open(scene) {
    const gateway = scene.latest[0]?.result ?? '';
    if (!gateway.includes('{ status: 429 }')) return work(scene);
    const refusal = `{ status: 429, headers: { 'Retry-After': '${secondsToWait(scene)}' } }`;
    return act('extend', [write(GATEWAY, gateway.replace('{ status: 429 }', refusal))]);
  },
  extend(scene) {
    const header = `\`Retry-After: ${secondsToWait(scene)}\``;
    return say(scene.t(`Each \`429\` now carries ${header}.`, `现在每个 \`429\` 都带有 ${header}。`));
  },
  remember: ({ t }) =>
    say(
      t(
        'I proposed that as a memory. It is kept only if you write it, in the card below.',
        '我已把它提议为一条记忆。只有你在下方卡片中写入，它才会被保存。',
      ),
    ),
};

/** The first reply of a turn. */
export function begin(scene: Scene): ChatMessage {
  const { t, heard } = scene;
  if (REVIEW_REQUEST.test(heard)) return say(sessionReview(scene));
  if (heard.includes('# Feedback on your ')) {
    const paths = new Set(commentsIn(heard).map(({ path }) => path));
    return paths.size > 0 ? act('reread', [...paths].map(read)) : acknowledge(scene);
  }
  const memory = REMEMBER.exec(heard)?.[1];
  if (memory && scene.hasTool('session_memory'))
    return act('remember', [
      ['session_memory', { action: 'propose', items: [memory.charAt(0).toUpperCase() + memory.slice(1)] }],
    ]);
  const hasAnswer = /earlier attempt at this turn|answers your open questions|approved the plan above/.test(heard);
  if (scene.isInstructed('# Clarify before acting') && !hasAnswer)
    return act('clarify', [ask(clarifyingQuestion(scene))]);
  const expected = [prompts('en'), prompts('zh')].flatMap((known) => Object.values(known));
  if (hasAnswer || expected.some((prompt) => heard.includes(prompt))) return nextTask(scene);
  return withWords(
    t(
      'I am a script and cannot read your message, so I go on with the sample task.',
      '我只是一段脚本，读不懂你的消息，所以会继续示例任务。',
    ),
    nextTask(scene),
  );
}

/** The reply to the results of the last calls. */
export function goOn(scene: Scene): ChatMessage {
  const [{ step }] = scene.latest as [MadeCall];
  const refused = scene.latest.find((call) => call.tool === 'write_file' && hasFailed(call));
  return refused
    ? say(`${scene.t('I could not write the file:', '我无法写入文件：')}\n\n> ${oneLine(refused.result)}`)
    : AFTER[step](scene);
}
