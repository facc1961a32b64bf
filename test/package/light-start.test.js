import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as assert from 'uvu/assert';
import { everything, writeHome } from '../support/legacy-home.js';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite("what the plugin loads at DSH's start");
const DIST = `${pathToFileURL(join(root, 'dist')).href}/`;
/** Every stored record is checked with the first, and a damaged one is read at once with the second. */
const NEEDED_AT_ONCE = ['partial-json', 'valibot'];
const FOR_MASKING = ['@secretlint/core', '@secretlint/secretlint-rule-preset-recommend'];
/** Words that only the import's parsers hold. */
const IN_PARSERS = 'modelMode must be';

/** Starts the built plugin in a process of its own, and gives the libraries and the code that it loaded. */
function loadedAtStart(home) {
  const folder = scratch();
  const log = join(folder, 'imports');
  const hooks = join(folder, 'hooks.mjs');
  writeFileSync(
    hooks,
    `import { appendFileSync } from 'node:fs';
    export async function resolve(specifier, context, next) {
      const found = await next(specifier, context);
      if (context.parentURL?.startsWith(${JSON.stringify(DIST)}))
        appendFileSync(${JSON.stringify(log)}, JSON.stringify([specifier, found.url]) + '\\n');
      return found;
    }`,
  );
  const program = `
    import { register } from 'node:module';
    import { Context } from '@deepseek-ai/cordis';
    register(${JSON.stringify(pathToFileURL(hooks).href)});
    await new Context().plugin(await import(${JSON.stringify(`${DIST}plugin.js`)}));`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', program], {
    cwd: root,
    env: { ...process.env, DSH_HOME: home },
  });
  const imports = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const libraries = imports.map(([specifier]) => specifier).filter((specifier) => !/^(?:\.|node:)/.test(specifier));
  const ownFiles = [`${DIST}plugin.js`, ...imports.map(([, url]) => url).filter((url) => url.startsWith(DIST))];
  return {
    libraries: [...new Set(libraries)].sort(),
    hasParsers: ownFiles.some((url) => readFileSync(new URL(url), 'utf8').includes(IN_PARSERS)),
  };
}

test('a start loads two libraries, and no parser', () => {
  assert.equal(loadedAtStart(scratch()), { libraries: NEEDED_AT_ONCE, hasParsers: false });
});

test("the originals' files are parsed by the first start alone", () => {
  const home = writeHome(everything());
  assert.equal(loadedAtStart(home), { libraries: [...FOR_MASKING, ...NEEDED_AT_ONCE, 'yaml'], hasParsers: true });
  assert.equal(loadedAtStart(home), { libraries: NEEDED_AT_ONCE, hasParsers: false });
});

test.run();
