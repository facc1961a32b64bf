import type { Words } from '../../host/contract/errors.js';
import { reasonOf, type Failure } from '../foundation/failure.js';
import type { Translations } from '../foundation/language.js';

const en = {
  copy: 'Copy code',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  taskDone: 'Done',
  taskOpen: 'Not done',
  diagram: 'Diagram',
  showSource: 'Show source',
  showDiagram: 'Show diagram',
  brokenDiagram: (reason: Words): string => `This diagram could not be drawn, so its source is shown. ${reason.en}`,
  formulaAsSource: 'Shown as written: this formula is broken, or could hide some of its text.',
  formulaLibraryFailed: 'Shown as written: the formula library could not be loaded.',
  details: 'Details',
  /** To go before an alert's English word. */
  alertNames: { note: '', tip: '', important: '', warning: '', caution: '' },
  plainText: {
    size: 'Shown as plain text: this block is too long to format.',
    nesting: 'Shown as plain text: this block is nested too deeply to format.',
    markup: 'Shown as plain text: this block has too many formatting marks.',
    time: 'Shown as plain text: this block took too long to format.',
  },
  failed: (failure: Failure): string => `The rest of this document could not be shown. ${reasonOf(failure, 'en')}`,
  invisible: 'Invisible characters in the source',
  restyled: 'Formatting, link or checkbox changed',
  unfold: (count: number): string => `Show ${count} unchanged ${count === 1 ? 'block' : 'blocks'}`,
  noChanges: 'Nothing changed.',
};

export type MarkdownStrings = typeof en;

export const markdownStrings: Translations<MarkdownStrings> = {
  en,
  zh: {
    copy: '复制代码',
    copied: '已复制',
    copyFailed: '复制失败',
    taskDone: '已完成',
    taskOpen: '未完成',
    diagram: '图表',
    showSource: '查看源码',
    showDiagram: '查看图表',
    brokenDiagram: (reason) => `无法绘制此图表，已显示源码。${reason.zh}`,
    formulaAsSource: '此公式有误或可能隐藏部分文字，已显示源码。',
    formulaLibraryFailed: '无法加载公式库，已显示源码。',
    details: '详情',
    alertNames: { note: '说明', tip: '提示', important: '重要', warning: '警告', caution: '小心' },
    plainText: {
      size: '此段过长，已按纯文本显示。',
      nesting: '此段嵌套过深，已按纯文本显示。',
      markup: '此段格式标记过多，已按纯文本显示。',
      time: '此段排版耗时过长，已按纯文本显示。',
    },
    failed: ({ words }) => `文档的其余部分无法显示。${words?.zh ?? '请刷新页面。'}`,
    invisible: '原文中的不可见字符',
    restyled: '格式、链接或勾选状态有改动',
    unfold: (count) => `展开 ${count} 个未改动的段落`,
    noChanges: '没有任何改动。',
  },
};
