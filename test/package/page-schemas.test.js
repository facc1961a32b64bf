import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { root } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite("the routes' schemas");
const FOR_NODE = /^(?:plugin|standalone|chat|cli|review-process|host(?:-[\w-]+)?)\.js$/;
/** The demo runs the host in its page. */
const DEMO_PART = /^gallery[/\\]part-/;
/** The library's import, or a message of the kit's schemas, which stays in a bundle that inlines the library. */
const SCHEMA = /["']valibot["']|is over 256 characters/;

test('they are in the files for Node, and in none that an embedding page loads', () => {
  const dist = join(root, 'dist');
  const scripts = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.js'));
  const withSchemas = scripts.filter((name) => SCHEMA.test(readFileSync(join(dist, name), 'utf8')));
  assert.ok(withSchemas.length > 0 && scripts.includes('client.js'));
  assert.equal(
    withSchemas.filter((name) => !FOR_NODE.test(name) && !DEMO_PART.test(name)),
    [],
  );
});

test.run();
