import { feedbackStrings } from '../../feedback/strings.js';
import type { Translations } from '../../foundation/language.js';
import { planStrings } from '../strings.js';

const en = {
  ...feedbackStrings.en,
  ...planStrings.en,
  title: 'Plan review',
  round: (number: number): string => `Round ${number}`,
  /** How a question's option reads. The answer always carries the label itself. */
  option: (label: string): string => label,
  acceptWithNotes: 'Accept with notes',
  sendFeedback: 'Send feedback only',
  close: 'Close',
  expand: 'Expand to full window',
  collapse: 'Exit full window',
  fold: 'Collapse the plan review',
  unfold: 'Expand the plan review',
  unsent: (comments: number): string =>
    comments === 0 ? 'Unsent note' : `${comments} unsent ${comments === 1 ? 'comment' : 'comments'}`,
  outline: 'Outline',
  noHeadings: 'This plan has no headings.',
  commentCount: (count: number): string => `${count} ${count === 1 ? 'comment' : 'comments'}`,
  views: { label: 'View', plan: 'Plan', changes: 'Changes' },
  compareWith: 'Compare with',
  sinceRound: (number: number): string => `Since round ${number}`,
  changeCount: (position: number, count: number): string =>
    position > 0 ? `${position} of ${count}` : `${count} ${count === 1 ? 'change' : 'changes'}`,
  previousChange: 'Previous change',
  nextChange: 'Next change',
  document: 'Plan text',
  loading: 'Loading the plan…',
  empty: 'This plan is empty.',
  unreadable: 'The plan could not be shown',
  /** The host's own message names the path and the cause. */
  textLost: 'The text of this round is no longer stored.',
  stillAnswerable: 'You can still answer, or tell the agent what went wrong in the overall note.',
  tryAgain: 'Try again',
  historyFailed: (reason: string): string => `Earlier rounds are not available. ${reason}`,
  roundUnrecorded: (reason: string): string =>
    `This round is not recorded yet, and earlier rounds are not available. Trying again. ${reason}`,
  relation: {
    shownAsSame: 'Is this the last plan, revised? For now it is shown as a revision.',
    shownAsNew: 'Is this the last plan, revised? For now it is shown as a new plan.',
    same: 'Same plan',
    new: 'New plan',
  },
  overrule: { same: 'Treat as a revision of the last plan', new: 'Treat as a new plan' },
  otherDraft: (comments: number, hasNote: boolean): string => {
    const parts = [comments > 0 && `${comments} ${comments === 1 ? 'comment' : 'comments'}`, hasNote && 'a note'];
    return `Unsent feedback on an earlier plan is kept: ${parts.filter(Boolean).join(' and ')}.`;
  },
  copyOther: 'Copy it',
  useOther: 'Use it here',

  hint: 'Select text in the plan, or pick a block with +, to comment on it.',
  locate: 'Show in the plan',

  sent: 'Your answer was sent.',
  hasFeedback:
    'Accepting would drop your feedback. Accept with notes, ask for a revision, or delete the feedback first.',
  stillLoading: 'The plan is still loading. Read it before you accept.',
  needsChoice: 'The agent worded these options itself, so no shortcut picks one. Press the one that you mean.',
  pressedAgain: 'That press came right after the last one, so nothing was sent. To accept this plan, use its button.',
  fileChanged: 'The plan file changed after it was shown. The agent would follow the new version.',
  fileUnchecked: (reason: string): string => `The plan file may have changed after it was shown. ${reason}`,
  showLatest: 'Show the new version',
  acceptAnyway: 'Accept anyway',
  answerAnyway: (label: string): string => `Answer “${label}” anyway`,
  closeFailed: (reason: string): string => `The review could not be closed. ${reason}`,

  keys: {
    ...feedbackStrings.en.keys,
    view: 'Switch between plan and changes',
    change: 'Next or previous change',
    outline: 'Show or hide the outline',
    expand: 'Enter or leave full window',
    send: 'Save the comment, or send the feedback. With none, outside a text box: accept',
  },
};

export type PanelStrings = typeof en;

const ZH_OPTIONS = new Map([
  ['Accept plan', '接受计划'],
  ['Revise plan', '修改计划'],
  ['Approve', '批准'],
  ['Keep planning', '继续规划'],
]);

export const panelStrings: Translations<PanelStrings> = {
  en,
  zh: {
    ...feedbackStrings.zh,
    ...planStrings.zh,
    title: '计划审阅',
    round: (number) => `第 ${number} 轮`,
    option: (label) => ZH_OPTIONS.get(label) ?? label,
    acceptWithNotes: '接受并附意见',
    sendFeedback: '仅发送意见',
    close: '关闭',
    expand: '展开至整个窗口',
    collapse: '退出整窗显示',
    fold: '收起计划审阅',
    unfold: '展开计划审阅',
    unsent: (comments) => (comments === 0 ? '总体意见未发送' : `${comments} 条批注未发送`),
    outline: '大纲',
    noHeadings: '此计划没有标题。',
    commentCount: (count) => `${count} 条批注`,
    views: { label: '视图', plan: '计划', changes: '改动' },
    compareWith: '对比轮次',
    sinceRound: (number) => `对比第 ${number} 轮`,
    changeCount: (position, count) => (position > 0 ? `${position} / ${count}` : `${count} 处改动`),
    previousChange: '上一处改动',
    nextChange: '下一处改动',
    document: '计划正文',
    loading: '正在加载计划…',
    empty: '此计划没有内容。',
    unreadable: '无法显示计划',
    textLost: '这一轮的文本已不再保存。',
    stillAnswerable: '你仍然可以作答，或在总体意见中把问题告诉智能体。',
    tryAgain: '重试',
    historyFailed: (reason) => `无法获取之前的轮次。${reason}`,
    roundUnrecorded: (reason) => `本轮尚未记录，之前的轮次也无法获取，正在重试。${reason}`,
    relation: {
      shownAsSame: '这是上一份计划的修订版吗？目前按修订版显示。',
      shownAsNew: '这是上一份计划的修订版吗？目前按新计划显示。',
      same: '同一份计划',
      new: '新计划',
    },
    overrule: { same: '视为上一份计划的修订版', new: '视为新计划' },
    otherDraft: (comments, hasNote) =>
      `之前一份计划的意见尚未发送，已保留：${[comments > 0 && `${comments} 条批注`, hasNote && '总体意见'].filter(Boolean).join('和')}。`,
    copyOther: '复制',
    useOther: '用于此计划',

    hint: '在计划中选中文字，或点击 + 选中整段，即可添加批注。',
    locate: '在计划中定位',

    sent: '答复已发送。',
    hasFeedback: '直接接受会丢掉你的意见。请选择“接受并附意见”、要求修改，或先删除意见。',
    stillLoading: '计划仍在加载，请阅读后再接受。',
    needsChoice: '这些选项由智能体自行拟定，快捷键不会替你选择。请点击你要的那一项。',
    pressedAgain: '这次按键紧跟在上一次之后，因此未发送任何内容。要接受此计划，请使用按钮。',
    fileChanged: '计划文件在显示之后被改动过，智能体将按新版本执行。',
    fileUnchecked: (reason) => `无法确认计划文件在显示之后是否被改动。${reason}`,
    showLatest: '查看新版本',
    acceptAnyway: '仍然接受',
    answerAnyway: (label) => `仍然选择“${label}”`,
    closeFailed: (reason) => `无法关闭审阅。${reason}`,

    keys: {
      ...feedbackStrings.zh.keys,
      view: '在计划与改动之间切换',
      change: '下一处或上一处改动',
      outline: '显示或隐藏大纲',
      expand: '进入或退出整窗显示',
      send: '保存批注或发送意见；没有意见且不在输入框中时，接受计划',
    },
  },
};
