import type { Translations } from '../../foundation/language.js';
import { targetStrings } from '../button-strings.js';
import { checkpointStrings, files } from '../strings.js';

const en = {
  ...checkpointStrings.en,
  accept: `${targetStrings.en.branch}…`,
  differ: (count: number): string =>
    `${files(count)} on disk ${count === 1 ? 'is not as this branch left it' : 'are not as this branch left them'}.`,
  unread: "This branch's files could not be compared with those on disk.",
};

export const offerStrings: Translations<typeof en> = {
  en,
  zh: {
    ...checkpointStrings.zh,
    accept: `${targetStrings.zh.branch}…`,
    differ: (count) => `磁盘上有 ${count} 个文件与此分支留下的不同。`,
    unread: '无法比较此分支的文件与磁盘上的文件。',
  },
};
