/** Runs in the page. A card has `content-visibility: auto`, and so no `innerText` while it is out of sight. */
function readCards(elements) {
  return elements.map((element) => {
    const { style } = element.closest('.card') ?? element;
    style.contentVisibility = 'visible';
    // WebKit ends a clamped box with a line break.
    const text = element.innerText.replace(/\n$/, '');
    style.contentVisibility = '';
    return text;
  });
}

/** The text of each match, once the page has drawn what is under way. */
export async function cardTexts(locator) {
  await locator.first().waitFor({ state: 'attached' });
  await locator
    .page()
    .evaluate('new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))');
  return locator.evaluateAll(readCards);
}

/** The same, for exactly one card. */
export async function cardText(locator) {
  const texts = await cardTexts(locator);
  if (texts.length !== 1) throw new Error(`${locator} has ${texts.length} matches.`);
  return texts[0];
}

/** Drives a `plan-review-panel` as a person would, wherever it is mounted. */
export class Panel {
  constructor(page, tag = 'plan-review-panel') {
    this.page = page;
    this.root = page.locator(tag);
    this.document = this.root.locator('[part~="document"]');
    this.changes = this.root.locator('[part~="changes"]');
    this.cards = this.root.locator('.own > .card');
    this.earlierCards = this.root.locator('.earlier > .card');
  }

  button(name) {
    return this.root.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.root.getByRole('textbox', { name, exact: true });
  }

  async ready() {
    await this.root.evaluate((panel) => panel.renderComplete);
    return this;
  }

  /** Drags the mouse over the nth occurrence of some rendered text. */
  async select(text, { nth = 0, backwards = false, within = this.document } = {}) {
    const points = await within.evaluate(
      async (container, [wanted, index]) => {
        const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
        const nodes = [];
        while (walker.nextNode()) nodes.push(walker.currentNode);
        const whole = nodes.map((node) => node.data).join('');
        let at = -1;
        for (let count = 0; count <= index; count++) at = whole.indexOf(wanted, at + 1);
        if (at < 0) throw new Error(`"${wanted}" is not on screen`);
        const character = (position) => {
          let offset = position;
          const node = nodes.find(({ length }) => offset < length || ((offset -= length), false));
          const range = new Range();
          range.setStart(node, offset);
          range.setEnd(node, offset + 1);
          return range;
        };
        const [first, last] = [character(at), character(at + wanted.length - 1)];
        for (let pass = 0; pass < 3; pass++) {
          const holder = first.startContainer.parentElement;
          holder.scrollIntoView({ block: holder.offsetHeight > 400 ? 'start' : 'center' });
          await new Promise(requestAnimationFrame);
        }
        // In WebKit, the first character of a line also has an empty box on the line before.
        const [from, to] = [first, last].map(
          (range) => [...range.getClientRects()].find(({ width }) => width > 0) ?? range.getBoundingClientRect(),
        );
        return [
          [from.left + 1, from.top + from.height / 2],
          [to.right - 1, to.top + to.height / 2],
        ];
      },
      [text, nth],
    );
    const [start, end] = backwards ? points.reverse() : points;
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 4 });
    await this.page.mouse.up();
  }

  async startComment(passage, text, options) {
    await this.select(passage, options);
    await this.button('Add comment').click();
    await this.field('Comment').fill(text);
  }

  async comment(passage, text, options) {
    await this.startComment(passage, text, options);
    await this.button('Save comment').click();
  }

  /** The text of each range that is painted in a layer. */
  highlighted(layer = 'comment') {
    return this.page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].map(String), `review-kit-${layer}`);
  }
}
