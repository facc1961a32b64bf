/** Markdown's marks, escapes and a diff's signs are gone from the page, so only letters and digits are compared. */
const LETTER = /[\p{L}\p{N}]/gu;
/** A quote may cross what the page shows otherwise or not at all: lines, their numbers, a link's address, a secret. */
const BREAK = /•{4,}|\\n|\]\([^)]*\)|(?:^|\s)\d+[:→|]\s/u;
/** Fewer letters occur by chance. */
const MIN_LETTERS = 3;

interface Letters {
  text: string;
  /** For each UTF-16 unit of `text`, where it is in the page. */
  points: [Text, number][];
}

function lettersOf(text: string): string {
  return text.match(LETTER)?.join('') ?? '';
}

function lettersIn(row: HTMLElement): Letters {
  const letters: Letters = { text: '', points: [] };
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (node.parentElement?.checkVisibility() === false) continue;
    for (const { 0: letter, index } of node.data.matchAll(LETTER)) {
      letters.text += letter;
      for (let unit = 0; unit < letter.length; unit++) letters.points.push([node, index + unit]);
    }
  }
  return letters;
}

/** The words of a quote as a row shows them, or the longest piece of it that the row shows. */
export function rangeOfQuote(row: HTMLElement, quote: string): Range | undefined {
  const { text, points } = lettersIn(row);
  const pieces = [quote, ...quote.split(BREAK)].map(lettersOf).sort((a, b) => b.length - a.length);
  const piece = pieces.find((letters) => letters.length >= MIN_LETTERS && text.includes(letters));
  if (piece === undefined) return undefined;
  // The last, because a call's summary repeats what its body shows in full.
  const at = text.lastIndexOf(piece);
  const first = points[at];
  const last = points[at + piece.length - 1];
  if (!first || !last) return undefined;
  const range = new Range();
  range.setStart(...first);
  range.setEnd(last[0], last[1] + 1);
  return range;
}
