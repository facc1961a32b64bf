import type {
  FileContent,
  PathState,
  RestoreItem,
  RestorePreview,
  RestoreReceipt,
  RestoreTarget,
} from 'dsh-review-kit/elements';
import { empty, error, exhibit, loading, SAMPLE_TIME, SESSION, unread, type Exhibits } from './exhibit.js';

const ABSENT: PathState = { kind: 'absent' };
const file = (hash: string, mode = 0o644): PathState => ({ kind: 'file', hash, size: 60, mode });
const text = (words: string): FileContent => ({ kind: 'text', text: words, encoding: 'utf-8' });

export const CONTENTS: Record<string, FileContent> = {
  limits100: text('export const WINDOW_SECONDS = 60;\nexport const MAX_REQUESTS = 100;\n'),
  limits200: text('export const WINDOW_SECONDS = 60;\nexport const MAX_REQUESTS = 200;\n'),
  burst: text('export const BURST = 20;\n'),
  legacy: text('#!/bin/sh\nexec node dist/limits.js\n'),
  readme: text('# API\n\nAt most 100 requests a minute.\n'),
  readmeEdited: text('# API\n\nAt most 200 requests a minute.\n\nAsk us if you need more.\n'),
};

const AGENTS_ITEMS: RestoreItem[] = [
  { path: 'src/limits.ts', now: file('limits200'), wanted: file('limits100') },
  { path: 'scripts/check-limits.sh', now: ABSENT, wanted: file('legacy', 0o755) },
  { path: 'src/burst.ts', now: file('burst'), wanted: ABSENT },
];
const CONFLICT: RestoreItem = {
  path: 'README.md',
  now: file('readmeEdited'),
  wanted: file('readme'),
  concern: 'conflict',
};
const REWORKED: RestoreItem = {
  path: 'src/limits.ts',
  now: file('limits100'),
  wanted: file('limits200'),
  isReworked: true,
};
const TOO_LARGE: PathState = { kind: 'skipped', reason: 'too-large' };

export const TARGET: RestoreTarget = { kind: 'before', ...SESSION, turn: 1 };
const BRANCH: RestoreTarget = { kind: 'branch', ...SESSION, fromSessionId: 'other' };
const UNDO: RestoreTarget = { kind: 'undo', ...SESSION, restoreId: 'sample' };

const NOTHING: RestorePreview = { id: 'sample', items: [], gaps: [], hasHeadMoved: false, isBusy: false };
const PLAIN: RestorePreview = { ...NOTHING, items: AGENTS_ITEMS };
export const PREVIEW: RestorePreview = {
  ...NOTHING,
  items: [
    ...AGENTS_ITEMS,
    CONFLICT,
    { path: 'data/usage.db', now: TOO_LARGE, wanted: TOO_LARGE, obstacle: 'not-saved' },
  ],
};

export const RECEIPT: RestoreReceipt = {
  id: 'sample',
  kind: 'before',
  at: SAMPLE_TIME,
  written: ['src/limits.ts', 'scripts/check-limits.sh'],
  removed: ['src/burst.ts'],
  kept: ['README.md'],
  isUndone: false,
};

const MIB = 2 ** 20;
export const USAGE = {
  projects: [
    { root: '/work/api', bytes: 21.4 * MIB, turns: 48, lastUsedAt: SAMPLE_TIME },
    { root: '/work/website', bytes: 3 * MIB, turns: 5, lastUsedAt: SAMPLE_TIME },
  ],
  maxBytes: 5120 * MIB,
  isPaused: false,
};

const dialog = exhibit(
  'restore-dialog',
  'Shows what a restore would do, and carries it out.',
  '展示一次还原将做的改动，并执行它。',
).in((t) => {
  const properties = { open: true, target: TARGET, preview: PREVIEW };
  const press = '.primary';
  return [
    { name: t('Closed', '关闭'), isBlank: true },
    { name: t('Before a turn', '某一轮之前'), properties },
    { name: t("A branch's files", '分支的文件'), properties: { open: true, target: BRANCH, preview: PLAIN } },
    {
      name: t('An undo with a conflict', '有冲突的撤销'),
      properties: { open: true, target: UNDO, preview: { ...NOTHING, items: [REWORKED, CONFLICT] } },
    },
    { ...loading(t), properties: { open: true, target: TARGET } },
    { name: t('Restoring', '还原中'), properties, listener: ['restore-submit', 'pending'], press },
    { ...error(t), properties, listener: ['restore-submit', 'failing'], press },
  ];
});

const list = exhibit(
  'restore-list',
  'What comes back, what goes, what is kept and what cannot be restored.',
  '哪些文件将恢复、移除、保留，哪些无法还原。',
).in((t) => {
  const properties = { preview: PREVIEW, contents: CONTENTS };
  const showing = (changes: Partial<RestorePreview>): { preview: RestorePreview } => ({
    preview: { ...PLAIN, ...changes },
  });
  const many = Array.from({ length: 24 }, (_, index) => ({
    path: `logs/${index + 1}.log`,
    now: file('burst'),
    wanted: ABSENT,
  }));
  return [
    { name: t('Ready', '就绪'), properties },
    { name: t('With a diff', '显示差异'), properties, press: '.row > button' },
    { name: t('Many files', '文件很多'), properties: showing({ items: many }) },
    { name: t('A busy folder', '文件夹使用中'), properties: showing({ isBusy: true }) },
    {
      name: t('A moved HEAD', 'HEAD 已移动'),
      properties: showing({
        hasHeadMoved: true,
        items: AGENTS_ITEMS.map((item) => ({ ...item, concern: 'head-moved' })),
      }),
    },
    { name: t('With a gap', '缺少检查点'), properties: showing({ gaps: [{ turn: 2, reason: 'too-slow' }] }) },
    {
      name: t('A refused folder', '不保存的文件夹'),
      properties: showing({ items: [], gaps: [{ turn: 1, reason: 'home' }] }),
    },
    { ...empty(t), properties: { preview: NOTHING } },
    { ...loading(t), properties: { target: TARGET } },
    { ...error(t), properties: { target: TARGET }, host: {} },
  ];
});

const button = exhibit('restore-button', 'Asks for the restore dialog.', '请求打开还原对话框。').in((t) => [
  { name: t('Before a turn', '某一轮之前'), properties: { target: TARGET } },
  { name: t('With a label', '带文字'), properties: { target: TARGET, withLabel: true } },
  { name: t('For an undo', '用于撤销'), properties: { target: UNDO } },
]);

const notice = exhibit('restore-notice', 'Says what a restore did, and undoes it.', '说明还原的结果，并可撤销。').in(
  (t) => {
    const properties = { receipt: RECEIPT };
    const press = '.small';
    return [
      { name: t('Restored', '已还原'), properties },
      { name: t('Undoing', '撤销中'), properties, listener: ['restore-undo', 'pending'], press },
      { name: t('Undone', '已撤销'), properties: { receipt: { ...RECEIPT, isUndone: true } } },
      { ...error(t), properties, listener: ['restore-undo', 'failing'], press },
      unread(t),
      { ...empty(t), isBlank: true },
    ];
  },
);

const offer = exhibit(
  'restore-offer',
  'Offers the files of the branch that one arrives at.',
  '切换分支后，提议使用该分支的文件。',
).in((t) => [
  { name: t('Files differ', '文件不同'), properties: { target: BRANCH, preview: PLAIN } },
  { name: t('Files agree', '文件相同'), properties: { target: BRANCH, preview: NOTHING }, isBlank: true },
  { ...unread(t), properties: { target: BRANCH } },
]);

const recovery = exhibit(
  'restore-recovery',
  'Offers Finish or Undo for a restore that was cut short.',
  '还原被中断后，可选择完成或撤销。',
).in((t) => {
  const properties = { restores: [{ id: 'sample', root: '/work/api', at: SAMPLE_TIME, pathCount: 12 }] };
  const press = '.primary';
  return [
    { name: t('Cut short', '被中断'), properties },
    { name: t('Finishing', '完成中'), properties, listener: ['restore-recover', 'pending'], press },
    { name: t('Finished', '已完成'), properties, press },
    { ...error(t), properties, listener: ['restore-recover', 'failing'], press },
    { ...unread(t), properties: {} },
    { ...empty(t), properties: { restores: [] }, isBlank: true },
  ];
});

const gap = exhibit('checkpoint-gap', 'Says why a turn has no checkpoint.', '说明某一轮为何没有检查点。').in((t) => [
  { name: t('Too slow', '用时过长'), properties: { gap: { reason: 'too-slow' } } },
  { name: t('Failed', '保存失败'), properties: { gap: { reason: 'failed', detail: 'EIO: i/o error, write' } } },
  { name: t('Pruned', '已清理'), properties: { gap: { reason: 'pruned' }, turns: 12 } },
  { name: t('A refused folder', '不保存的文件夹'), properties: { gap: { reason: 'too-many-files' } } },
]);

const usage = exhibit(
  'checkpoint-usage',
  "The disk that each project's checkpoints use.",
  '各项目的检查点占用的磁盘空间。',
).in((t) => [
  { name: t('Ready', '就绪'), properties: { usage: USAGE } },
  { name: t('Confirming', '确认中'), properties: { usage: USAGE }, press: 'li > button' },
  { name: t('Paused', '已暂停'), properties: { usage: { ...USAGE, maxBytes: 24 * MIB, isPaused: true } } },
  { ...empty(t), properties: { usage: { ...USAGE, projects: [] } } },
  loading(t),
  { ...error(t), host: {} },
]);

export const checkpointExhibits: Exhibits = [dialog, list, button, notice, offer, recovery, gap, usage];
