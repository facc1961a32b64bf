import { usePages } from './page.js';

/** Runs in the page: replaces the diff, and collects its events in `window.events`. */
async function mount([properties, children]) {
  const diff = Object.assign(document.createElement('code-diff'), properties);
  diff.innerHTML = children;
  window.diff?.remove();
  window.diff = diff;
  window.events = [];
  for (const type of ['line-comment', 'hunk-revert'])
    diff.addEventListener(type, ({ detail }) => window.events.push(detail));
  document.querySelector('main').append(diff);
  await diff.renderComplete;
}

/** Runs in the page: each drawn line as a person reads it, with the sign and numbers that the styles put there. */
export function readLines() {
  const generated = (element, pseudo) => {
    // Firefox leaves `attr()` as it was written.
    const [, text, attribute] = /^(?:"(.*?)"|attr\((.*?)\))/.exec(getComputedStyle(element, pseudo).content) ?? [];
    return text ?? element.getAttribute(attribute) ?? '';
  };
  return [...window.diff.shadowRoot.querySelectorAll('.line:not(.vacant)')].map((line) => ({
    sign: generated(line.querySelector('code'), '::before'),
    numbers: ['::before', '::after'].map((pseudo) => Number(generated(line.querySelector('.gutter'), pseudo))),
    isLeft: line.matches('.pair > :first-child'),
    text: line.querySelector('.text').textContent,
    badge: line.querySelector('.badge')?.textContent,
  }));
}

/** Applies the lines that were read from the page to the earlier text, as `patch` would. */
export function applyShown(before, lines, { isSplit = false } = {}) {
  const endingOf = ({ badge }) => (badge === 'CRLF' ? '\r\n' : badge ? '' : '\n');
  const result = before.split(/(?<=\n)/).filter(Boolean);
  const removed = lines.filter(({ sign }) => sign === '−');
  for (const line of removed.toReversed()) {
    const [gone] = result.splice(line.numbers[isSplit ? 1 : 0] - 1, 1);
    if (gone !== line.text + endingOf(line)) throw new Error(`${JSON.stringify(line)} is not ${JSON.stringify(gone)}`);
  }
  for (const line of lines.filter(({ sign }) => sign === '+'))
    result.splice(line.numbers[1] - 1, 0, line.text + endingOf(line));
  return result.join('');
}

export const numberedLines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`);

/** A `code-diff` in a page, driven by accessible names. */
export class Diff {
  constructor(page) {
    this.page = page;
    this.root = page.locator('code-diff');
  }

  async show(properties, children = '') {
    await this.page.evaluate(mount, [properties, children]);
    return this;
  }

  set(properties) {
    return this.page.evaluate((values) => Object.assign(window.diff, values).renderComplete, properties);
  }

  call(method, ...parameters) {
    return this.page.evaluate(([name, values]) => window.diff[name](...values), [method, parameters]);
  }

  get(property) {
    return this.page.evaluate((name) => window.diff[name], property);
  }

  button(name) {
    return this.root.getByRole('button', { name, exact: true });
  }

  line(number) {
    return this.button(`Comment on line ${number}`);
  }

  lines() {
    return this.page.evaluate(readLines);
  }

  /** Each changed line after its sign. */
  async changes() {
    return (await this.lines()).filter(({ sign }) => sign).map(({ sign, text }) => sign + text);
  }

  summary() {
    return this.root.locator('[part=summary] p').allInnerTexts();
  }

  /** Those since the last call. */
  events() {
    return this.page.evaluate(() => window.events.splice(0));
  }

  focused() {
    return this.page.evaluate(() => {
      const element = window.diff.shadowRoot.activeElement;
      return element && (element.ariaLabel ?? element.textContent.trim());
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }
}

/** Gives a suite one page, in which each `show` makes a new diff. */
export function useDiff(test) {
  const pages = usePages(test);
  let diff;
  test.before(async () => (diff = new Diff(await pages.open({ outlivesTest: true }))));
  return {
    async show(properties, children) {
      await diff.page.mouse.move(0, 0);
      return diff.show(properties, children);
    },
    /** In a page of its own. */
    open: async (options) => new Diff(await pages.open(options)),
  };
}
