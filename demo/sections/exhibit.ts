export type Language = 'en' | 'zh';
export type Tag = keyof HTMLElementTagNameMap;

/** Gives whichever of the two is in the page's language. */
export type Translate = <Value>(en: Value, zh: Value) => Value;

export function translator(language: Language): Translate {
  return (en, zh) => (language === 'zh' ? zh : en);
}

/** One state of an element. The gallery builds both the element and its markup from this. */
export interface State<Shown extends Tag = Tag> {
  name: string;
  properties?: Partial<HTMLElementTagNameMap[Shown]>;
  /** The element's children, as HTML. */
  content?: string;
  /** A stand-in for the host: one that never answers, or its reply to each route. Any other route fails. */
  host?: 'silent' | Partial<Record<string, object>>;
  /** An event whose `waitUntil` gets work that never ends, or that fails. */
  listener?: [keyof HTMLElementEventMap, 'pending' | 'failing'];
  /** Selects the button in the element that must be pressed to reach the state. */
  press?: string;
  /** The element shows nothing. */
  isBlank?: boolean;
  /** It opens over the page, and needs room beneath it. */
  isTall?: boolean;
}

/** An element in each of its states. */
export interface Exhibit {
  tag: Tag;
  about: Record<Language, string>;
  states(t: Translate): State[];
}

export type Exhibits = [Exhibit, ...Exhibit[]];

/** In two steps, so that the tag is known by the time its states are checked against the element's properties. */
export function exhibit<Shown extends Tag>(
  tag: Shown,
  en: string,
  zh: string,
): { in(states: (t: Translate) => State<Shown>[]): Exhibit } {
  return { in: (states) => ({ tag, about: { en, zh }, states }) };
}

export const SESSION = { sessionId: 'sample' };

/** Fixed, so that a state's markup is the same at each visit. */
export const SAMPLE_TIME = Date.UTC(2026, 0, 15, 9, 30);

export const loading = (t: Translate): { name: string; host: 'silent' } => ({
  name: t('Loading', '加载中'),
  host: 'silent',
});
export const unread = (t: Translate): { name: string; properties: typeof SESSION; host: Record<string, never> } => ({
  name: t('Not read', '读取失败'),
  properties: SESSION,
  host: {},
});
export const empty = (t: Translate): { name: string } => ({ name: t('Empty', '空') });
export const error = (t: Translate): { name: string } => ({ name: t('Error', '出错') });
