import type { Fallback, FileState } from '../../../host/contract/reviews/index.js';
import type { Translations } from '../../foundation/language.js';
import { reviewStrings } from '../strings.js';

/** A review's record holds the cause in English. */
function whyUnprinted(detail: string): string {
  const seconds = /^printing took over ([\d.]+) seconds/.exec(detail)?.[1];
  if (seconds) return `打印用时超过 ${seconds} 秒`;
  if (detail === 'the host is closing') return '服务端当时正在关闭';
  return detail.includes('ended early') ? '浏览器提前退出' : '浏览器未能完成打印';
}

const en = {
  ...reviewStrings.en,
  search: 'Search reviews',
  searchHint: 'Search reviews and accepted plans',
  searching: 'Searching…',
  project: 'Project',
  allProjects: 'All projects',
  refresh: 'Refresh',
  loading: 'Loading…',
  loadFailed: (reason: string): string => `The reviews could not be loaded. ${reason}`,
  empty: 'No reviews yet. Press “Review session” by the composer to write the first.',
  noMatch: 'No review matches.',
  matches(reviews: number, plans: number): string {
    const counted = (count: number, noun: string): string[] =>
      count === 0 ? [] : [`${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`];
    const found = [...counted(reviews, 'review'), ...counted(plans, 'plan')].join(' and ');
    return `${found} ${reviews + plans === 1 ? 'matches' : 'match'}`;
  },
  acceptedPlan: 'Accepted plan',
  openPlan: 'Open plan',
  total: (count: string): string => `${count} in all`,
  length: (count: string): string => `${count} characters`,
  files: { pdf: 'PDF', md: 'MD', generating: 'Generating', none: 'No file' } satisfies Record<FileState, string>,
  fallback: ({ kind, detail }: Fallback): string =>
    ({
      'no-browser': detail
        ? `No PDF: there is no browser at ${detail}.`
        : 'No PDF: Edge, Chrome or Chromium was not found.',
      'switched-off': 'No PDF: printing is switched off.',
      'no-font': `No PDF: the host has no font for “${detail}”.`,
      failed: `No PDF: ${detail}.`,
    })[kind],
  unwritten: 'The file could not be written. The status report in Settings says why.',
  open: 'Open',
  expand: 'Expand',
  collapse: 'Collapse',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  download: 'Download',
  goToSession: 'Go to session',
  delete: 'Delete',
  confirmDelete: 'Delete this review and its file? This cannot be undone.',
  deleteForGood: 'Delete permanently',
  cancel: 'Cancel',
  close: 'Close',
  newer: 'Newer',
  older: 'Older',
};

export type ArchiveStrings = typeof en;

export const archiveStrings: Translations<ArchiveStrings> = {
  en,
  zh: {
    ...reviewStrings.zh,
    search: '搜索复盘',
    searchHint: '搜索复盘和已接受的计划',
    searching: '正在搜索…',
    project: '项目',
    allProjects: '全部项目',
    refresh: '刷新',
    loading: '正在加载…',
    loadFailed: (reason) => `无法加载复盘记录。${reason}`,
    empty: '还没有复盘。点击输入框旁的“复盘”即可写下第一篇。',
    noMatch: '没有匹配的复盘。',
    matches(reviews, plans) {
      const counted = (count: number, noun: string): string[] =>
        count === 0 ? [] : [` ${count.toLocaleString('zh')} ${noun}`];
      return `找到${[...counted(reviews, '篇复盘'), ...counted(plans, '份计划')].join('和')}`;
    },
    acceptedPlan: '已接受的计划',
    openPlan: '打开计划',
    total: (count) => `共 ${count} 篇`,
    length: (count) => `${count} 字`,
    files: { pdf: 'PDF', md: 'MD', generating: '生成中', none: '无文件' },
    fallback: ({ kind, detail }) =>
      ({
        'no-browser': detail ? `没有 PDF：${detail} 处没有浏览器。` : '没有 PDF：未找到 Edge、Chrome 或 Chromium。',
        'switched-off': '没有 PDF：打印已关闭。',
        'no-font': `没有 PDF：服务端缺少可显示“${detail}”的字体。`,
        failed: `没有 PDF：${whyUnprinted(detail)}。`,
      })[kind],
    unwritten: '文件未能写入，原因见设置中的状态报告。',
    open: '打开',
    expand: '展开',
    collapse: '收起',
    copy: '复制',
    copied: '已复制',
    copyFailed: '复制失败',
    download: '下载',
    goToSession: '前往会话',
    delete: '删除',
    confirmDelete: '删除这篇复盘及其文件？此操作无法撤销。',
    deleteForGood: '永久删除',
    cancel: '取消',
    close: '关闭',
    newer: '较新',
    older: '较早',
  },
};
