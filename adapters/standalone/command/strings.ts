// What the command says to a person. An address ends its line, and follows a space, so that a terminal links it whole.
import { KitError, messageOf } from '../../../host/contract/errors.js';
import { wordsOf } from '../../../host/contract/wording/index.js';
import { EndpointError } from '../observer/endpoint.js';
import { language } from './language.js';

const listed = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names);

const en = {
  seeHelp: 'See dsh-review-kit --help.',
  notWhole: (name: string, text: string, least: number, most?: number): string =>
    `${name} must be a whole number from ${least}${most ? ` to ${most}` : ''}, not "${text}".`,
  noOption: (option: string): string => `There is no option ${option}.`,
  valueMissing: (option: string): string => `The value of ${option} is missing.`,
  valueLikeOption: (option: string, value: string): string =>
    `The value of ${option} is missing. If it is "${value}", write ${option}=${value}.`,
  takesNoValue: (option: string): string => `${option} takes no value.`,
  othersOption: (option: string, commands: readonly string[]): string =>
    `${option} is an option of ${listed(commands)}.`,
  noCommand: (name: string, commands: readonly string[]): string =>
    `There is no command "${name}". The commands are ${listed(commands)}.`,
  nameCommand: (commands: readonly string[]): string => `Name a command. The commands are ${listed(commands)}.`,
  needsFolder: '--data-dir needs a folder.',
  takesNoFile: (file: string): string => `serve takes no file, but was given "${file}".`,
  nameFile: (command: string): string => `Name the plan file: dsh-review-kit ${command} plan.md`,
  takesOneFile: (command: string, count: number): string =>
    `${command} takes one file, not ${count}. Quote a path that has spaces.`,

  unwritable: (folder: string, reason: string): string =>
    `The data folder ${folder} cannot be written (${reason}). Choose another with --data-dir.`,
  portInUse: (port: string): string =>
    `Port ${port} is in use (EADDRINUSE). Choose another, or --port 0 for any free one.`,
  portUnusable: (port: string, code: string): string =>
    `Port ${port} cannot be used (${code}). Choose another, or --port 0 for any free one.`,
  openerExited: (code: number): string => `the opener exited with ${code}`,
  noBrowser: (reason: string): string => `No browser could be opened (${reason}). Open the address above yourself.`,
  reviewAt: (name: string, url: string): string => `Review ${name} at ${url}`,
  endings: {
    accept: 'The plan was accepted.',
    revise: 'A revision was requested.',
    closed: 'The review was closed without an answer. Any draft is kept.',
    stopped: 'Stopped without an answer. Any draft is kept.',
    expired: 'The review ended, as nobody had it open for too long. Any draft is kept.',
  },

  started: (name: string): string =>
    `${name} is open for review. Give that address to the person, then get their decision with dsh-review-kit wait.`,
  endedEarly: "The review's process ended before it had an address.",
  onOtherPort: (file: string, port: number): string =>
    `${file} is already under review on port ${port}. End that with dsh-review-kit stop first.`,
  hasDecision: (file: string): string => `${file} already has a decision. Get it with dsh-review-kit wait.`,
  uncollected: (json: string): string => `This decision on an earlier version was never collected: ${json}`,
  notStarted: (file: string): string => `No review of ${file} was started. Begin one with dsh-review-kit start.`,
  changedSince: (file: string, json: string): string =>
    `${file} has changed since its review. Begin another with dsh-review-kit start.\nThe earlier version's decision: ${json}`,
  stillOpen: (url: string): string =>
    `No decision yet. The review is open at ${url}\nRun this command again to go on waiting.`,
  killed: (file: string): string =>
    `The review of ${file} was killed, or could not store its decision. Any draft is kept: begin again with dsh-review-kit start.`,
  decidedFirst: 'The review already has a decision. Get it with dsh-review-kit wait.',
  notOpen: (file: string): string => `No review of ${file} is open.`,
};

const zh: typeof en = {
  seeHelp: '用法见 dsh-review-kit --help。',
  notWhole: (name, text, least, most) =>
    `${name} 必须是${most ? ` ${least} 到 ${most} 之间` : `不小于 ${least} `}的整数，不能是“${text}”。`,
  noOption: (option) => `没有 ${option} 这个选项。`,
  valueMissing: (option) => `${option} 缺少取值。`,
  valueLikeOption: (option, value) => `${option} 缺少取值。如果取值就是“${value}”，请写成 ${option}=${value}。`,
  takesNoValue: (option) => `${option} 不接受取值。`,
  othersOption: (option, commands) => `${option} 只适用于 ${commands.join('、')}。`,
  noCommand: (name, commands) => `没有“${name}”这个命令。可用的命令有 ${commands.join('、')}。`,
  nameCommand: (commands) => `请指定命令。可用的命令有 ${commands.join('、')}。`,
  needsFolder: '--data-dir 需要一个文件夹。',
  takesNoFile: (file) => `serve 不接受文件，却收到了“${file}”。`,
  nameFile: (command) => `请指定计划文件：dsh-review-kit ${command} plan.md`,
  takesOneFile: (command, count) => `${command} 只接受一个文件，却收到了 ${count} 个。含空格的路径请加引号。`,

  unwritable: (folder, reason) => `无法写入数据文件夹 ${folder}：${reason}。请用 --data-dir 另选一个。`,
  portInUse: (port) => `端口 ${port} 已被占用（EADDRINUSE）。请另选一个，或用 --port 0 使用任意空闲端口。`,
  portUnusable: (port, code) => `无法使用端口 ${port}（${code}）。请另选一个，或用 --port 0 使用任意空闲端口。`,
  openerExited: (code) => `启动程序的退出码为 ${code}`,
  noBrowser: (reason) => `无法打开浏览器（${reason}）。请自行打开上面的地址。`,
  reviewAt: (name, url) => `请在此审阅 ${name}： ${url}`,
  endings: {
    accept: '计划已被接受。',
    revise: '已要求修改计划。',
    closed: '审阅已关闭，没有给出答复。草稿（如有）已保留。',
    stopped: '已停止，没有给出答复。草稿（如有）已保留。',
    expired: '长时间无人打开，审阅已结束。草稿（如有）已保留。',
  },

  started: (name) => `${name} 已可供审阅。请把该地址告诉审阅人，再用 dsh-review-kit wait 获取决定。`,
  endedEarly: '审阅进程在得到地址之前就已结束。',
  onOtherPort: (file, port) => `${file} 已在端口 ${port} 上审阅。请先用 dsh-review-kit stop 结束它。`,
  hasDecision: (file) => `${file} 已有决定。请用 dsh-review-kit wait 获取。`,
  uncollected: (json) => `对较早版本的这个决定一直未被获取：${json}`,
  notStarted: (file) => `尚未开始审阅 ${file}。请用 dsh-review-kit start 开始。`,
  changedSince: (file, json) =>
    `${file} 在审阅之后已有改动。请用 dsh-review-kit start 重新开始审阅。\n对较早版本的决定：${json}`,
  stillOpen: (url) => `还没有决定。审阅仍在进行： ${url}\n再次运行此命令即可继续等待。`,
  killed: (file) =>
    `${file} 的审阅进程已被终止，或未能保存决定。草稿（如有）已保留：请用 dsh-review-kit start 重新开始。`,
  decidedFirst: '这次审阅已有决定。请用 dsh-review-kit wait 获取。',
  notOpen: (file) => `${file} 没有正在进行的审阅。`,
};

export const strings = { en, zh }[language];

/** The command's own errors are in the person's language already. The host's have an English message, and words. */
export function describe(error: unknown): string {
  if (error instanceof EndpointError) return error.words[language];
  return error instanceof KitError && language !== 'en' ? wordsOf(error)[language] : messageOf(error);
}
