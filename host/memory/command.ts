import { MAX_MEMORY_LENGTH, type Receipt } from '../contract/memory/index.js';
import { normalizeText } from '../contract/text.js';
import { refusal } from '../contract/wording/index.js';
import type { FeatureCommand } from '../feature.js';

const en = {
  off: 'Memory is switched off in Settings, so nothing was stored.',
  empty: 'Type what to remember after /remember.',
  tooLong: (length: number): string =>
    `This has ${length} characters, and a memory has at most ${MAX_MEMORY_LENGTH}. Nothing was stored.`,
  noProject: 'This session has no folder, so it has no project to remember this for.',
  stored: (text: string): string => `Remembered: ${text}`,
  known: (text: string): string => `Already remembered: ${text}`,
};
const zh: typeof en = {
  off: '记忆功能已在设置中关闭，未保存任何内容。',
  empty: '请在 /remember 后输入要记住的内容。',
  tooLong: (length) => `共 ${length} 字，一条记忆的上限为 ${MAX_MEMORY_LENGTH} 字。未保存任何内容。`,
  noProject: '此会话没有文件夹，因此没有可归属的项目。',
  stored: (text) => `已记住：${text}`,
  known: (text) => `此前已记住：${text}`,
};

export interface Remembering {
  isOn(): boolean;
  /** '' for a session that has none. */
  folderOf(sessionId: string): Promise<string>;
  remember(sessionId: string, folder: string, text: string): Promise<NonNullable<Receipt['remembered']>>;
}

export function rememberCommand(memory: Remembering): FeatureCommand {
  return {
    name: 'remember',
    description: { en: 'Remember something for this project', zh: '为此项目记住一件事' },
    hint: { en: '<text>', zh: '<内容>' },
    async run(input, sessionId, language) {
      const words = language === 'zh' ? zh : en;
      if (!memory.isOn()) throw refusal('FEATURE_OFF', { en: en.off, zh: zh.off });
      const text = normalizeText(input).trim();
      if (/^[\s\p{Cf}]*$/u.test(text)) throw refusal('INVALID_INPUT', { en: en.empty, zh: zh.empty });
      if (text.length > MAX_MEMORY_LENGTH)
        throw refusal('INVALID_INPUT', { en: en.tooLong(text.length), zh: zh.tooLong(text.length) });
      const folder = await memory.folderOf(sessionId);
      if (folder === '') throw refusal('INVALID_INPUT', { en: en.noProject, zh: zh.noProject });
      const { wasKnown } = await memory.remember(sessionId, folder, text);
      return wasKnown ? words.known(text) : words.stored(text);
    },
  };
}
