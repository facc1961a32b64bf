import spec from 'commonmark-spec';
import { normalizeUri } from 'micromark-util-sanitize-uri';
import { parseFragment } from 'parse5';
import * as assert from 'uvu/assert';
import { parse } from '../../elements/markdown/render/parse.ts';
import { renderBlocks, renderHtml } from '../support/markdown.js';
import { suite } from '../support/suite.js';

const test = suite('Markdown dialect');
const BLOCKS = /^(?:blockquote|h[1-6r]|li|[ou]l|p|pre)$/;

/** HTML without what does not show: space between blocks, colour spans and tab stops. Nor what we show besides. */
function canonical(node, inCode = false) {
  if (node.nodeName === '#text') return JSON.stringify(node.value).slice(1, -1);
  if (node.attrs?.some(({ name, value }) => name === 'class' && /^(?:aside|number)/.test(value))) return '';
  let inner = (node.childNodes ?? []).map((child) => canonical(child, inCode || node.tagName === 'pre')).join('');
  if (!node.tagName || (inCode && node.tagName === 'span')) return inner.replace(/(?:\\n)*¶(?:\\n)*/g, '');
  const attributes = node.attrs
    .filter(({ name, value }) => name !== 'tabindex' && !(name === 'class' && /^(?:language-|own-numbers)/.test(value)))
    // A link to a file keeps its address for the host.
    .map(({ name, value }) => (name === 'data-file' ? ` href=${normalizeUri(value)}` : ` ${name}=${value}`))
    .sort()
    .join('');
  const edge = BLOCKS.test(node.tagName) ? '¶' : '';
  if (edge && node.tagName !== 'pre') inner = `¶${inner}¶`;
  return `${edge}<${node.tagName}${attributes}>${inner}</${node.tagName}>${edge}`;
}

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');

/** Where we differ from CommonMark on purpose: which examples that touches, and what must hold of them instead. */
const POLICIES = {
  'harmless HTML is applied': {
    applies: (node, source) =>
      !/^(?:root|paragraph|html|text|inlineCode|code)$/.test(node.type) &&
      /^<[a-z]+[\s>]/i.test(source.slice(node.position.start.offset)),
    holds: (node, { text }) => nodesOf(node).every((part) => text.includes(part.value ?? '')),
  },
  'raw HTML is text': {
    applies: (node) => node.type === 'html',
    holds: (node, { text }) => text.includes(node.value),
  },
  'an image is a link': {
    applies: (node) => node.type === 'image' || node.type === 'imageReference',
    holds: (node, { text, html }) =>
      (node.alt.match(/\w+/g) ?? []).every((word) => text.includes(word)) &&
      html.includes('<a ') &&
      !html.includes('<img'),
  },
  'only http, https and mailto link': {
    applies: (node) => node.type === 'link' && /^(?!https?:|mailto:)[a-z][\w+.-]*:/i.test(node.url),
    holds: (node, { text, html }) => !html.includes('<a ') && text.includes(node.children[0].value),
  },
  'an empty address is no link': {
    applies: (node) => node.url === '',
    holds: (node, { html }) => !html.includes('<a '),
  },
  'a star between letters or digits is an operator': {
    applies: (node) => node.type === 'text' && /\w\*\w+\*\w/.test(node.value),
    holds: (node, { text }) => text.includes(node.value),
  },
  'a bare address links, as in GFM': {
    applies: (node, source) => node.type === 'link' && !/[[<]/.test(source[node.position.start.offset]),
    holds: (node, { html }) => html.includes(`href="${node.url}`.slice(0, 16)),
  },
};

test('every CommonMark example passes, or differs by a stated rule', async () => {
  const counts = { same: 0 };
  for (const example of spec.tests) {
    const [markdown, expected] = [example.markdown, example.html].map((text) => text.replaceAll('→', '\t'));
    const html = await renderHtml(markdown);
    let outcome = 'same';
    if (canonical(parseFragment(html)) !== canonical(parseFragment(expected))) {
      const nodes = nodesOf(parse(markdown, [], Infinity));
      const [name, policy] =
        Object.entries(POLICIES).find(([, { applies }]) => nodes.some((node) => applies(node, markdown))) ?? [];
      assert.ok(policy, `example ${example.number}: ${JSON.stringify({ markdown, expected, html })}`);
      const rendered = { html, text: textOf(parseFragment(html)) };
      assert.ok(
        nodes.filter((node) => policy.applies(node, markdown)).every((node) => policy.holds(node, rendered)),
        `example ${example.number}: ${name}`,
      );
      outcome = name;
    }
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  assert.equal(counts, {
    same: 544,
    'a star between letters or digits is an operator': 2,
    'an empty address is no link': 5,
    'harmless HTML is applied': 15,
    'raw HTML is text': 56,
    'an image is a link': 22,
    'only http, https and mailto link': 4,
    'a bare address links, as in GFM': 4,
  });
});

test("each block is one element whose text is the block's text", async () => {
  for (const { markdown, number } of spec.tests) {
    for (const { html, text } of await renderBlocks(markdown.replaceAll('→', '\t'))) {
      const { childNodes } = parseFragment(html);
      assert.equal([childNodes.length, textOf(childNodes[0])], [1, text], `example ${number}`);
    }
  }
});

test('GFM tables, tasks, footnotes and strikethrough', async () => {
  assert.match(
    await renderHtml('| a | b |\n|:-|-:|\n| 1 | `x\\|y` | extra |'),
    /<th align="left">a.*<td align="right"><code>x\|y<\/code>.*<td>extra/s,
  );
  assert.match(await renderHtml('- [x] done\n- [ ] open'), /<li data-task="true">done.*<li data-task="false">open/s);
  assert.match(
    await renderHtml('See[^n].\n\n[^n]: Why.'),
    /<sup><a href="#" data-footnote-ref="n">n<\/a><\/sup>.*data-footnote="n".*Why\./s,
  );
  assert.is(await renderHtml('~~old~~ in ~5 or ~6 days'), '<p><del>old</del> in ~5 or ~6 days</p>');
});

test('emphasis works beside Chinese punctuation, but not in code', async () => {
  assert.is(await renderHtml('**风险：**需要停机'), '<p><strong>风险：</strong>需要停机</p>');
  assert.is(await renderHtml('**耗时：**30 分钟'), '<p><strong>耗时：</strong>30 分钟</p>');
  assert.is(await renderHtml('~~删除。~~文字'), '<p><del>删除。</del>文字</p>');
  assert.is(await renderHtml('`**风险：**需要停机`'), '<p><code>**风险：**需要停机</code></p>');
  assert.is(
    await renderHtml('见 https://example.com/a，然后部署'),
    '<p>见 <a href="https://example.com/a">https://example.com/a</a>，然后部署</p>',
  );
});

test('front matter is metadata, and prose between two rules is not', async () => {
  assert.equal(
    (await renderBlocks('---\ntitle: X\ntags:\n  - a\n---\n\n# Plan')).map(({ type, text }) => [type, text]),
    [
      ['frontMatter', 'title: X\ntags:   - a\n'],
      ['heading', 'Plan'],
    ],
  );
  assert.equal(
    (await renderBlocks('---\nJust prose\n\n---')).map(({ type }) => type),
    ['thematicBreak', 'paragraph', 'thematicBreak'],
  );
});

test.run();
