import fc from 'fast-check';
import { parseFragment } from 'parse5';
import * as assert from 'uvu/assert';
import { bodyHtml } from '../../host/reviews/pdf/body-html.ts';
import { anyDocument, WORD } from '../support/markdown-syntax.js';
import { suite } from '../support/suite.js';

const test = suite("the page for a review's PDF");
const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');

test('every word is printed, whatever syntax holds it, and nothing is styled or fetched', () => {
  const property = fc.property(anyDocument(3), (source) => {
    const html = bodyHtml(source);
    assert.equal(textOf(parseFragment(html)).match(WORD), source.match(WORD));
    assert.not.match(html.replace(/"[^"]*"/g, ''), /<img|<[^<>]* (?:class|style|id)=/);
  });
  fc.assert(property, { seed: 14, numRuns: Number(process.env.RUNS ?? 200) });
});

test('ordinary Markdown keeps its formatting, and invisible characters are named', () => {
  assert.is(
    bodyHtml('1. **a**\u202e [b](https://c.example)\n2. d\n\n```sh\nls\n```\n\n[//]: # (e)'),
    '<ol>\n<li><strong>a</strong>&#60;U+202E&#62; <a href="https://c.example">b</a> <small>(https://c.example)</small></li>\n<li>d</li>\n</ol>\n <small>sh</small>\n<pre><code>ls\n</code></pre>\n<p>[//]: # (e)</p>',
  );
  assert.is(bodyHtml('# A\r\n\r\n1. a\r\n30. b'), '<h1>A</h1>\n<pre><code>1. a\n30. b</code></pre>');
});

test.run();
