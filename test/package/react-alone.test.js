import * as assert from 'uvu/assert';
import { suite } from '../support/suite.js';
import { startConsumer, tags } from './consumer.js';
import { BUNDLERS, gzippedSize } from './shipped.js';

const test = suite('one React component alone');
let consumer;

test.before(async () => (consumer = await startConsumer()));
test.after(() => consumer?.close());

/** The tags that minified code passes to `define` or `createComponent`. */
function tagsNamedIn(code) {
  return tags.filter((tag) => new RegExp(`\\("${tag}",`).test(code));
}

for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
  const shipped = (name) => bundle(`export { ${name} } from 'dsh-review-kit/react';`, consumer.folder);

  test(`${bundler} ships RetryButton with its element and no other, within its budget`, async () => {
    const code = await shipped('RetryButton');
    assert.equal(tagsNamedIn(code), ['retry-button']);
    assert.ok(gzippedSize(code) <= 20_000, `${gzippedSize(code)} bytes`);
  });

  test(`${bundler} ships the client and the asset directory with no element or Markdown`, async () => {
    const code = await shipped('HostClient, setAssetDirectory');
    assert.equal(tagsNamedIn(code), []);
    assert.ok(gzippedSize(code) <= 5000, `${gzippedSize(code)} bytes`);
  });

  test(`${bundler} ships PlanReviewPanel with the elements that it renders`, async () => {
    assert.equal(tagsNamedIn(await shipped('PlanReviewPanel')), [
      'markdown-diff',
      'markdown-view',
      'plan-review-panel',
    ]);
  });
}

test.run();
