/** In Latin letters. A cell this short is one name or value, and stays on one line in any script. */
const SHORT_CELL = 14;
/** An address or a hash, which may be broken anywhere. */
const LONG_WORD = /[!-~]{25}/;
/** Smaller type than this is not worth reading, so the words of such a table break. */
const MIN_TABLE_SCALE = 0.4;
/** An A4 page inside its margins, less a heading. */
const MAX_DIAGRAM_HEIGHT = '220mm';

const widthOf = (text: string): number => text.length + (text.match(/[\u2E80-\uFFEF]/g)?.length ?? 0);

/** How far the content of a box that would scroll on screen must shrink. */
const scaleFor = (box: Element): number => Math.min(1, box.clientWidth / box.scrollWidth);

function markCell(cell: Element): void {
  const text = cell.textContent.trim();
  const isShort = widthOf(text) <= SHORT_CELL;
  cell.classList.add(isShort ? 'short' : LONG_WORD.test(text) ? 'long-word' : 'wordy');
}

/** All are measured before any is changed, or the page would be laid out again for each. */
function shrink(boxes: HTMLElement[], minScale: number): void {
  const scaled = boxes.map((box) => ({ box, scale: scaleFor(box) }));
  for (const { box, scale } of scaled.filter(({ scale }) => scale < 1)) {
    (box.firstElementChild as HTMLElement).style.zoom = String(Math.max(minScale, scale * 0.98));
    box.classList.toggle('crowded', scale < minScale);
  }
}

/** Makes what scrolls sideways on screen fit the width of the paper. */
export function fitToPaper(root: HTMLElement): void {
  const all = (selector: string): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(selector)];
  for (const cell of all('td, th')) markCell(cell);
  for (const canvas of all('.diagram')) {
    const drawing = canvas.shadowRoot?.querySelector('svg');
    if (drawing) Object.assign(drawing.style, { minWidth: '0', maxHeight: MAX_DIAGRAM_HEIGHT });
  }
  shrink(all('.typeset'), 0);
  shrink(all('.table'), MIN_TABLE_SCALE);
}
