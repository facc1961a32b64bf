/** The same sentences in English and in Simplified Chinese. */
export interface Words {
  en: string;
  zh: string;
}

/** One after the other. Chinese puts no space between sentences. */
export function joinWords(first: Words, second: Words | undefined): Words {
  return second ? { en: `${first.en} ${second.en}`, zh: first.zh + second.zh } : first;
}

/** A number as both languages write it. */
export function count(number: number): string {
  return number.toLocaleString('en');
}
