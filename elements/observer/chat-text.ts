import type { Note } from '../../host/contract/observer/index.js';
import { blockQuote } from '../../host/contract/quote.js';

/** A note for the composer. The person will send it as their own message, so the model's words stay in the quote. */
export function chatText({ line, explanation }: Pick<Note, 'line' | 'explanation'>, lead: string): string {
  // Quoted apart, so that an explanation which needs a fence leaves the sentence outside it.
  const quotes = (explanation ? [line, explanation] : [line]).map(blockQuote);
  return `${lead}\n\n${quotes.join('\n> \n')}\n\n`;
}
