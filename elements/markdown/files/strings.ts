import type { ErrorCode } from '../../../host/contract/errors.js';
import type { Translations } from '../../foundation/language.js';

type Reasons = Partial<Record<ErrorCode, string>>;

const enReasons: Reasons = {
  PLAN_NOT_FOUND: 'This file does not exist. The plan may be about to create it.',
  PLAN_OUTSIDE_WORKSPACE: 'This file is outside the workspace, so it is not shown.',
  PLAN_LINKS_OUTSIDE: 'This is a link to a file outside the workspace, so it is not shown.',
  PLAN_AMBIGUOUS_PATH: 'Several workspaces hold a file of this name.',
  PLAN_NOT_A_FILE: 'This is a folder or a device, not a file.',
  PLAN_TOO_LARGE: 'This file is too large to show: the limits are 2 MB of text and 8 MB for a picture.',
  PLAN_BINARY: 'This file is not text or a picture. Open it in another program.',
  PLAN_WRONG_ENCODING: 'This file is not UTF-8 text. Open it in an editor.',
  PLAN_UNREADABLE: 'The system did not allow this file to be read.',
  LINK_TO_SECRET: 'Files of this kind hold secrets, so it is not shown.',
  LINK_NOT_A_PICTURE: 'This file is not a picture.',
  FEATURE_OFF: 'Files are shown only while plan review is on. Switch it on in Settings.',
  HOST_UNREACHABLE: 'The file could not be fetched. Check the connection, and try again.',
};

const zhReasons: Reasons = {
  PLAN_NOT_FOUND: '该文件不存在，可能是计划中将要新建的文件。',
  PLAN_OUTSIDE_WORKSPACE: '该文件在工作区之外，因此不予显示。',
  PLAN_LINKS_OUTSIDE: '该链接指向工作区之外的文件，因此不予显示。',
  PLAN_AMBIGUOUS_PATH: '多个工作区中都有同名文件。',
  PLAN_NOT_A_FILE: '这是文件夹或设备，不是文件。',
  PLAN_TOO_LARGE: '文件过大，无法显示：文本上限 2 MB，图片上限 8 MB。',
  PLAN_BINARY: '该文件既不是文本也不是图片，请用其他程序打开。',
  PLAN_WRONG_ENCODING: '该文件不是 UTF-8 文本，请用编辑器打开。',
  PLAN_UNREADABLE: '系统不允许读取该文件。',
  LINK_TO_SECRET: '此类文件通常存有机密，因此不予显示。',
  LINK_NOT_A_PICTURE: '该文件不是图片。',
  FEATURE_OFF: '只有开启计划审阅时才能显示文件，请在设置中开启。',
  HOST_UNREACHABLE: '未能获取文件，请检查连接后重试。',
};

const en = {
  close: 'Close',
  loading: 'Loading…',
  tryAgain: 'Try again',
  empty: 'This file is empty.',
  content: 'File content',
  lines: (first: number, last: number): string => (first === last ? `Line ${first}` : `Lines ${first}–${last}`),
  pastEnd: (line: number, count: number): string => `The link names line ${line}, but the file ends at line ${count}.`,
  earlier: 'Show earlier lines',
  later: 'Show later lines',
  restOfLine: 'Show more of this line',
  brokenPicture: 'This picture could not be drawn.',
  heavyPicture: 'This picture is too complex to draw here.',
  refused: (code: ErrorCode | undefined): string =>
    enReasons[code ?? 'INTERNAL'] ?? 'The file could not be read. Try again.',
};

export type FileStrings = typeof en;

export const fileStrings: Translations<FileStrings> = {
  en,
  zh: {
    close: '关闭',
    loading: '正在加载…',
    tryAgain: '重试',
    empty: '该文件是空的。',
    content: '文件内容',
    lines: (first, last) => (first === last ? `第 ${first} 行` : `第 ${first}–${last} 行`),
    pastEnd: (line, count) => `链接指向第 ${line} 行，但该文件只有 ${count} 行。`,
    earlier: '显示前面的行',
    later: '显示后面的行',
    restOfLine: '显示本行更多内容',
    brokenPicture: '无法绘制该图片。',
    heavyPicture: '该图片过于复杂，无法在此绘制。',
    refused: (code) => zhReasons[code ?? 'INTERNAL'] ?? '无法读取该文件，请重试。',
  },
};
