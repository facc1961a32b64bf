import { languageOf, type Language } from '../../../../elements/foundation/language.js';

/** DSH keeps `<html lang>` in step with its locale in every release, so no locale service is needed. */
export function pageLanguage(): Language {
  return languageOf(document.documentElement.lang);
}

export function watchPageLanguage(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ['lang'] });
  return () => observer.disconnect();
}
