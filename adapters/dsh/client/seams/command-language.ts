import type { Mount } from '../feature.js';
import { COMPOSER_CARD, composerField } from './composer.js';
import { pageLanguage } from './page-language.js';

/** Typing a long command should not send a request for each key. */
const FRESH_MS = 1000;

function beginsCommand({ target }: Event): boolean {
  const card = target instanceof Element && target.closest(COMPOSER_CARD);
  if (!card) return false;
  const field = composerField(card);
  const draft = field instanceof HTMLTextAreaElement ? field.value : field?.textContent;
  return target.closest('[aria-haspopup="listbox"]') !== null || Boolean(draft?.trimStart().startsWith('/'));
}

/** DSH runs a command on the host, and tells it no language. So the page does, while a command is typed or picked. */
export function reportLanguageToCommands({ ctx, client }: Mount): void {
  let last = { language: '', at: -Infinity };
  const report = (event: Event): void => {
    const language = pageLanguage();
    if ((language === last.language && event.timeStamp - last.at < FRESH_MS) || !beginsCommand(event)) return;
    last = { language, at: event.timeStamp };
    // The command then takes the language that it last heard of.
    client.post('commands/language', { language }).catch(() => undefined);
  };
  ctx.effect(() => {
    const listening = new AbortController();
    for (const type of ['input', 'keydown', 'click'])
      document.addEventListener(type, report, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });
}
