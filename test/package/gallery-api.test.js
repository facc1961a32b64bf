import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { apiTables } from '../../scripts/api-tables.js';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite("the Chinese of the gallery's API tables");
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
const chinese = readJson('demo/api.zh.json');

test('every description has a translation, and every translation a description', () => {
  const rows = Object.values(apiTables(readJson('dist/custom-elements.json'))).flatMap((tables) =>
    Object.values(tables).flat(),
  );
  const described = new Set(rows.map((row) => row.at(-1)));
  const toAdd = [...described].filter((english) => !Object.hasOwn(chinese, english));
  const toRemove = Object.keys(chinese).filter((english) => !described.has(english));
  assert.equal({ toAdd, toRemove }, { toAdd: [], toRemove: [] }, 'demo/api.zh.json is out of date.');
});

test('a translation has the names in code that its description has', () => {
  const codeIn = (text) => (text.match(/`[^`]+`/g) ?? []).sort();
  for (const [english, translated] of Object.entries(chinese))
    assert.equal(codeIn(translated), codeIn(english), english);
});

test.run();
