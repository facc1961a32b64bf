import type { Translations } from '../../foundation/language.js';

const en = {
  unfold: 'Show unchanged blocks',
  comparing: 'Looking for more changes…',
};

/** What a comparison says while only its first screen is known. */
export const sketchStrings: Translations<typeof en> = {
  en,
  zh: {
    unfold: '展开未改动的段落',
    comparing: '正在查找更多改动…',
  },
};
