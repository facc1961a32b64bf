import { WordedError } from '../../../../elements/foundation/failure.js';
import { nextFrame } from '../../../../elements/foundation/scheduling.js';
import { evidenceStrings } from '../../../../elements/observer/ysk-evidence/strings.js';
import type { ConversationPlace } from '../../../../host/contract/observer/index.js';
import type { Context } from '../../cordis.js';
import { findRow, scrollTo, unfoldRow } from '../seams/chat-places.js';
import { rangeOfQuote } from './quote-range.js';

const MARK = 'data-review-kit-evidence';
const HIGHLIGHT = 'review-kit-evidence';
const MARK_CSS = `
[${MARK}] { outline: 2px solid var(--dsw-alias-state-business-primary, Highlight); outline-offset: 4px; border-radius: 6px; }
::highlight(${HIGHLIGHT}) { background: Mark; color: MarkText; }
`;

let marking: AbortController | undefined;

/** Marks a row and the words in it, and moves focus there. It lasts until the person clicks or focuses elsewhere. */
function mark(row: HTMLElement, words: Range | undefined): void {
  marking?.abort();
  const current = new AbortController();
  marking = current;
  const { signal } = current;
  const style = document.createElement('style');
  style.textContent = MARK_CSS;
  document.head.append(style);
  row.toggleAttribute(MARK, true);
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
  if (words) CSS.highlights.set(HIGHLIGHT, new Highlight(words));

  function onElsewhere({ target }: Event): void {
    if (!row.contains(target as Node)) current.abort();
  }
  for (const type of ['click', 'focusin']) document.addEventListener(type, onElsewhere, { signal, capture: true });
  signal.addEventListener('abort', () => {
    style.remove();
    row.removeAttribute(MARK);
    row.removeAttribute('tabindex');
    CSS.highlights.delete(HIGHLIGHT);
  });
}

function rangeOf(row: HTMLElement): Range {
  const range = new Range();
  range.selectNode(row);
  return range;
}

/** Brings a quote's place in the conversation into sight, open and marked, or rejects with why it cannot. */
export async function showQuote(
  ctx: Context,
  sessionId: string,
  place: ConversationPlace,
  quote: string,
): Promise<void> {
  const row = await findRow(ctx, sessionId, place);
  if (!row) throw new WordedError({ en: evidenceStrings.en.notInPage, zh: evidenceStrings.zh.notInPage });
  // At the conversation's end DSH would follow the row as it grows, and 0.2 renders a far reply only once it is near.
  scrollTo(rangeOf(row));
  await nextFrame();
  await unfoldRow(row, place, () => rangeOfQuote(row, quote) !== undefined);
  await nextFrame();
  const words = rangeOfQuote(row, quote);
  scrollTo(words ?? rangeOf(row));
  mark(row, words);
}
