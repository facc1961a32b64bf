import type { Ending } from './protocol.js';

/** What the page can show in place of the review. */
export type Notice = Ending | 'lost' | 'unconfirmed' | 'badToken';

interface PageStrings {
  tag: string;
  title: string;
  notices: Record<Notice, [heading: string, text: string]>;
  reconnecting: [heading: string, text: string];
  unstored: string;
}

const KEPT = 'No answer was sent. Anything you wrote is kept for the next review of this plan.';
const KEPT_ZH = '未发送答复。你写下的内容已保留，下次审阅此计划时仍在。';

const en: PageStrings = {
  tag: 'en',
  title: 'Plan review',
  notices: {
    accept: ['Plan accepted', 'Your answer was sent. You can close this tab.'],
    revise: [
      'Revision requested',
      'Your feedback was sent. You can close this tab: the next round has its own address.',
    ],
    closed: ['Review closed', KEPT],
    stopped: ['The command was stopped', KEPT],
    lost: ['The command is no longer running', KEPT],
    unconfirmed: [
      'Your answer may not have arrived',
      'The connection dropped while it was being sent. Check whether the agent has it.',
    ],
    badToken: ['This address is incomplete or out of date', 'Open the whole address that the command printed.'],
  },
  reconnecting: [
    'The connection dropped, or the command is no longer running',
    'Trying again for two minutes. You can go on: an answer is sent once the connection is back.',
  ],
  unstored: 'No answer was sent, and your latest words could not be stored. Copy them before you close this tab.',
};

const zh: PageStrings = {
  tag: 'zh-CN',
  title: '计划审阅',
  notices: {
    accept: ['已接受计划', '答复已发送，可以关闭此标签页。'],
    revise: ['已要求修改', '意见已发送，可以关闭此标签页。下一轮会有新的地址。'],
    closed: ['审阅已关闭', KEPT_ZH],
    stopped: ['命令已停止', KEPT_ZH],
    lost: ['命令已不在运行', KEPT_ZH],
    unconfirmed: ['答复可能没有送达', '发送时连接中断了。请确认智能体是否已收到。'],
    badToken: ['此地址不完整或已失效', '请打开命令输出的完整地址。'],
  },
  reconnecting: ['连接已中断，或命令已不在运行', '将在两分钟内不断重试。你可以继续审阅，连接恢复后会自动发送答复。'],
  unstored: '未发送答复，且最新写下的内容未能保存。请先复制，再关闭此标签页。',
};

/** In the browser's language. */
export function pageStrings(): PageStrings {
  return /^zh(?:-|$)/i.test(navigator.language) ? zh : en;
}
