import type { Words } from '../../../host/contract/errors.js';

/** As gettext chooses: the locale of messages, and unless that is `C`, the list of preferences in `LANGUAGE`. */
export function languageIn(env: Record<string, string | undefined>): keyof Words {
  // Windows sets none of the variables.
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || new Intl.DateTimeFormat().resolvedOptions().locale;
  if (/^(?:C|POSIX)(?:\.|$)/.test(locale)) return 'en';
  const wanted = [...(env.LANGUAGE?.split(':') ?? []), locale].find((name) => /^(?:en|zh)(?![a-z])/.test(name));
  return wanted?.startsWith('zh') ? 'zh' : 'en';
}

/** Of all that the command says to a person. */
export const language = languageIn(process.env);
