import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('styles that WebKit drops without a word');
const folder = join(root, 'elements');
const sources = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8') }));

const filesWith = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ name }) => name);

for (const property of ['user-select', 'box-decoration-break']) {
  test(`${property} follows its prefixed twin`, () => {
    assert.ok(filesWith(new RegExp(`-webkit-${property}:`)).length > 0);
    assert.equal(filesWith(new RegExp(`(?<!-webkit-${property}: \\w+;\\s*)\\s${property}:`)), []);
  });
}

test('the shorthand text-decoration names only the line', () => {
  assert.equal(filesWith(/text-decoration: [^;\s]+\s[^;]/), []);
});

test.run();
