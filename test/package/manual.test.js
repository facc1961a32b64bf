import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import GithubSlugger from 'github-slugger';
import MarkdownIt from 'markdown-it';
import * as assert from 'uvu/assert';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('the manual');
const markdown = new MarkdownIt({ html: true });

/** These are for people who work on the kit or call its routes. */
const ENGLISH_ONLY = ['development.md', 'performance.md', 'routes.md'];

const namesIn = (folder) => readdirSync(join(root, folder)).filter((name) => name.endsWith('.md'));
const ofType = (tokens, ...types) => tokens.filter(({ type }) => types.includes(type));
const contentsOf = (tokens, ...types) => ofType(tokens, ...types).map(({ content }) => content);
const lacking = (wanted, present) => [...new Set(wanted)].filter((item) => !present.includes(item));

function readPage(path) {
  const blocks = markdown.parse(readFileSync(join(root, path), 'utf8'), {});
  const spans = blocks.flatMap(({ children }) => children ?? []);
  const headings = blocks.filter((_, index) => blocks[index - 1]?.type === 'heading_open');
  const slugger = new GithubSlugger();
  return {
    path,
    outline: ofType(blocks, 'heading_open').map(({ tag }) => tag),
    anchors: headings.map(({ children }) => slugger.slug(contentsOf(children, 'text', 'code_inline').join(''))),
    links: ofType(spans, 'link_open', 'image').map((span) => decodeURI(span.attrGet('href') ?? span.attrGet('src'))),
    texts: contentsOf(spans, 'text'),
    names: contentsOf(spans, 'code_inline'),
    examples: contentsOf(blocks, 'fence'),
  };
}

const paths = [
  ...namesIn('.').filter((name) => name.startsWith('README')),
  ...['docs', 'docs/zh', 'docs/elements'].flatMap((folder) => namesIn(folder).map((name) => join(folder, name))),
];
const pages = new Map(paths.map((path) => [path, readPage(path)]));
const userPages = lacking(namesIn('docs'), ENGLISH_ONLY);
const twins = userPages
  .map((name) => ({ name, en: pages.get(join('docs', name)), zh: pages.get(join('docs/zh', name)) }))
  .filter(({ zh }) => zh);

function resolves(link, from) {
  const [file, anchor] = link.split('#');
  const target = file ? join(dirname(from), file) : from;
  if (!existsSync(join(root, target))) return false;
  return anchor === undefined || (pages.get(target) ?? readPage(target)).anchors.includes(anchor);
}

function assertNone(faults) {
  assert.ok(faults.length === 0, faults.join('\n'));
}

test('every relative link leads to a file, and to a heading in it', () => {
  assertNone(
    [...pages.values()].flatMap(({ path, links }) =>
      links.filter((link) => !URL.canParse(link) && !resolves(link, path)).map((link) => `${path}: ${link}`),
    ),
  );
});

test('no bold is left as stars, as it is between Chinese punctuation and a letter', () => {
  assertNone(
    [...pages.values()].flatMap(({ path, texts }) =>
      texts.filter((text) => text.includes('**')).map((text) => `${path}: ${text}`),
    ),
  );
});

test('each page for users has a Chinese twin', () => {
  assert.equal(namesIn('docs/zh'), userPages);
});

test('twins link to each other, and each index lists every page', () => {
  for (const { name, en, zh } of twins) {
    assert.is(en.links[0], `zh/${name}`, `${en.path} must begin with a link to its twin`);
    assert.is(zh.links[0], `../${name}`, `${zh.path} must begin with a link to its twin`);
  }
  for (const folder of ['docs', 'docs/zh']) {
    const { links } = pages.get(join(folder, 'README.md'));
    assert.equal(lacking(namesIn(folder), [...links, 'README.md']), [], `${folder}/README.md lacks a page`);
  }
});

test('twins have the same outline', () => {
  for (const { en, zh } of twins) assert.equal(zh.outline, en.outline, `${zh.path} has other headings`);
});

test('twins have the same names in code, and a copied example is as in English', () => {
  assertNone(
    twins.flatMap(({ en, zh }) => [
      ...lacking(en.names, zh.names).map((name) => `${zh.path} lacks \`${name}\``),
      ...lacking(zh.names, en.names).map((name) => `${en.path} lacks \`${name}\``),
      ...lacking(zh.examples, en.examples).map((example) => `${en.path} lacks the example\n${example}`),
    ]),
  );
});

test.run();
