import type { Answer } from '../../../host/contract/answer.js';
import type { ChatQuestion, OpenAsk } from '../../../host/contract/chat/index.js';
import { Kept } from '../../foundation/kept.js';

/** What the person has chosen and typed for one question. */
export interface Entry {
  selected: string[];
  /** It stays while an option is chosen in its place. */
  text: string;
  usesText: boolean;
}

interface Stored {
  askId: string;
  entries: (Entry | null)[];
}

const EMPTY: Entry = { selected: [], text: '', usesText: false };

export const isGiven = ({ selected, custom }: Answer): boolean => selected.length > 0 || custom !== undefined;

/** The unsent answers to one call's questions. They outlive a reload. */
export class AnswerDraft {
  readonly #kept: Kept<Stored>;
  readonly #entries: (Entry | null)[];

  constructor(
    readonly sessionId: string,
    readonly ask: OpenAsk,
  ) {
    this.#kept = new Kept(`answers/${sessionId}`, ({ askId, entries }) => askId === ask.id && Array.isArray(entries));
    this.#entries = this.#kept.read()?.entries ?? [];
  }

  /** One for each question, in order. */
  get answers(): Answer[] {
    return this.ask.questions.map(({ id }, index) => {
      const { selected, text, usesText } = this.entryAt(index);
      return usesText && text.trim() ? { id, selected, custom: text } : { id, selected };
    });
  }

  entryAt(index: number): Entry {
    return this.#entries[index] ?? EMPTY;
  }

  choose(index: number, label: string, isChosen: boolean): void {
    const { multiSelect, options = [] } = this.#questionAt(index);
    if (!multiSelect) return this.#change(index, { selected: [label], usesText: false });
    const { selected } = this.entryAt(index);
    const labels = options.map((option) => option.label);
    this.#change(index, { selected: labels.filter((each) => (each === label ? isChosen : selected.includes(each))) });
  }

  useText(index: number, usesText: boolean): void {
    this.#change(index, this.#questionAt(index).multiSelect || !usesText ? { usesText } : { usesText, selected: [] });
  }

  write(index: number, text: string): void {
    this.#change(index, { text });
    this.useText(index, text !== '');
  }

  forget(): void {
    if (this.#kept.read()) this.#kept.write(undefined);
  }

  #questionAt(index: number): Partial<ChatQuestion> {
    return this.ask.questions[index] ?? {};
  }

  #change(index: number, change: Partial<Entry>): void {
    this.#entries[index] = { ...this.entryAt(index), ...change };
    this.#kept.write({ askId: this.ask.id, entries: this.#entries });
  }
}
