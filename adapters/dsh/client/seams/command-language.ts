import type { Mount } from '../feature.js';
import { COMPOSER_CARD, composerField } from './composer.js';
import { pageLanguage, watchPageLanguage } from './page-language.js';

/** Typing a long command should not send a request for each key. */
const FRESH_MS = 1000;

function beginsCommand({ target }: Event): boolean {
  const card = target instanceof Element && target.closest(COMPOSER_CARD);
  if (!card) return false;
  const field = composerField(card);
  const draft = field instanceof HTMLTextAreaElement ? field.value : field?.textContent;
  return target.closest('[aria-haspopup="listbox"]') !== null || Boolean(draft?.trimStart().startsWith('/'));
}

/**
 * DSH lists and runs commands on the host, and tells it no language. So the page does: at first and after a change, so
 * that the menu is right before it opens, and while a command is typed or picked, as another page may have spoken since.
 */
export function reportLanguageToCommands({ ctx, client }: Mount): void {
  let lastTypedAt = -Infinity;
  // After a failure, commands keep the language that the host last heard of.
  const report = (): void => void client.post('commands/language', { language: pageLanguage() }).catch(() => undefined);
  const onAction = (event: Event): void => {
    if (event.timeStamp - lastTypedAt < FRESH_MS || !beginsCommand(event)) return;
    lastTypedAt = event.timeStamp;
    report();
  };
  report();
  ctx.effect(() => watchPageLanguage(report));
  ctx.effect(() => {
    const listening = new AbortController();
    for (const type of ['input', 'keydown', 'click'])
      document.addEventListener(type, onAction, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });
}
