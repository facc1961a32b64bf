import type { Language } from './sections/exhibit.js';

const KEY = 'dsh-review-kit-demo-preferences';

/** Only what the visitor has chosen. The rest follows the browser. */
interface Chosen {
  theme?: 'light' | 'dark';
  language?: Language;
}

function read(): Chosen {
  try {
    return { ...(JSON.parse(localStorage.getItem(KEY) ?? '{}') as Chosen) };
  } catch {
    return {};
  }
}

let chosen = read();

export const darkScheme = matchMedia('(prefers-color-scheme: dark)');

export function isDark(): boolean {
  return chosen.theme ? chosen.theme === 'dark' : darkScheme.matches;
}

export function language(): Language {
  return (chosen.language ?? navigator.language).startsWith('zh') ? 'zh' : 'en';
}

export function choose(change: Chosen): void {
  chosen = { ...chosen, ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {
    // With storage blocked, the choice lasts until a reload.
  }
}
