import type { Translations } from '../foundation/language.js';

/** Apart from the other strings, since a page starts with this alone. */
export const SETTINGS_TITLE: Translations<string> = { en: 'Review kit', zh: '审阅工具' };
