/** The words that evidence has highlighted, whether a person can see them, and whether their row has the focus. */
export function markedIn(page) {
  return page.evaluate(() => {
    const row = document.querySelector('[data-review-kit-evidence]');
    const [range] = CSS.highlights.get('review-kit-evidence') ?? [];
    if (!row || !range) return undefined;
    const [{ x, y, width, height }] = range.getClientRects();
    return {
      words: range.toString(),
      isInSight: row.contains(document.elementFromPoint(x + width / 2, y + height / 2)),
      hasFocus: document.activeElement === row,
    };
  });
}
