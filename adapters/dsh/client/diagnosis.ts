import { seamOf, type Diagnosis, type Seam } from '../../../host/contract/status.js';
import { listProblems, problemOf } from '../../../host/contract/wording/problems.js';
import type { Words } from '../../../host/contract/wording/words.js';
import type { Context } from '../cordis.js';
import type { Mount } from './feature.js';
import { offInPage, REPORTED_SLOTS } from './needed-slots.js';
import { sessionOpener } from './seams/navigation.js';
import { pageSlots } from './seams/page.js';
import type { Slots } from './seams/slots.js';

/** By slot, what the kit shows there. */
const SLOT_USES: Partial<Record<string, Words>> = {
  'conversation.composer': { en: 'the plan review panel', zh: '计划审阅面板' },
  'conversation.input.dock': {
    en: "unsent feedback, Undo restore, a branch's notice, how a review ended and memory candidates",
    zh: '未发送的意见、撤销还原、分支提示、复盘结果和候选记忆',
  },
  'conversation.input.left': { en: 'the clarify switch and Review session', zh: '追问澄清开关和会话复盘按钮' },
  'conversation.input.overlay': { en: 'notes above the composer', zh: '输入框上方的提醒' },
  'conversation.session.header.utilities': {
    en: 'Plans, Changes, the waiting state, requirements and earlier notes',
    zh: '计划、改动、等待状态、需求记录和以往的提醒',
  },
  'conversation.chat.node': {
    en: 'notes on a plan, sent feedback and Edit on your messages',
    zh: '对计划的意见、已发送的意见和消息上的编辑按钮',
  },
  'conversation.chat.turnTail': {
    en: 'Review changes, why a turn has no checkpoint, and Retry under a turn with no answer',
    zh: '审阅改动、没有检查点的原因，以及没有回复时的重试按钮',
  },
  'conversation.chat.assistant-actions': {
    en: 'commenting, restoring and Retry under an answer',
    zh: '回复下方的批注、还原和重试按钮',
  },
  'tool.call.toolview': {
    en: 'rows of plans, requirements, memory and calls that were held back',
    zh: '计划、需求、记忆和被拦下的调用的记录行',
  },
  'shell.overlay': {
    en: 'earlier plans, the review of changes and replies, and the dialogs for restoring and editing',
    zh: '以往的计划、改动与回复的审阅，以及还原和编辑对话框',
  },
  'settings.section': { en: 'this page', zh: '本页面' },
};

function slotSeam(slots: Slots, name: string, use = SLOT_USES[name] ?? { en: name, zh: name }): Seam {
  return seamOf(name, slots.has(name), { en: `slot for ${use.en}`, zh: `插槽，用于${use.zh}` });
}

/** The page's services, each with what it is for or what its absence costs. */
function serviceSeams(ctx: Context): Seam[] {
  const seam = (name: string, use: Words, cost: Words, found = ctx.get(name) !== undefined): Seam =>
    seamOf(`page: ${name}`, found, found ? use : cost);
  const opener = sessionOpener(ctx);
  return [
    seam(
      opener.name,
      { en: 'opening a session', zh: '打开会话' },
      {
        en: "a branch or a review's session must be opened from the sidebar",
        zh: '分支或复盘所在的会话需要从侧边栏打开',
      },
      opener.found,
    ),
    seam(
      'sessions',
      { en: 'the list of sessions', zh: '会话列表' },
      { en: "a child agent's session shows controls that it refuses", zh: '子智能体的会话会显示实际不可用的控件' },
    ),
    seam(
      'workspaces',
      { en: 'archived sessions', zh: '已归档的会话' },
      { en: 'the pager counts an archived branch until a reload', zh: '刷新之前，分支切换器仍会计入已归档的分支' },
    ),
  ];
}

/** What this page has and lacks, and the features that are off for it. */
export function diagnose({ ctx, slots }: Mount): Diagnosis {
  const [row, page] = pageSlots(slots);
  const seams = [
    ...serviceSeams(ctx),
    ...[...REPORTED_SLOTS].map((name) => slotSeam(slots, name)),
    slotSeam(slots, row, { en: 'the way to Reviews', zh: '复盘记录的入口' }),
    slotSeam(slots, page, { en: 'the Reviews page', zh: '复盘记录页面' }),
  ];
  const problems = [...slots.failures].map(([name, why]) =>
    problemOf({ en: `The slot ${name} could not be filled`, zh: `无法填充插槽 ${name}` }, why),
  );
  return { seams, off: offInPage(slots), ...listProblems(problems) };
}
