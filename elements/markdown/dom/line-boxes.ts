/** The boxes of what a range shows. In WebKit, one that starts a line also has an empty box on the line before. */
export function lineBoxesOf(range: Range): DOMRect[] {
  return [...range.getClientRects()].filter(({ width }) => width > 0);
}

/** The top of the first line that a range shows. */
export function topOf(range: Range | undefined): number | undefined {
  return range && (lineBoxesOf(range)[0] ?? range.getClientRects()[0])?.top;
}
