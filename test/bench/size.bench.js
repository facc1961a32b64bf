import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startConsumer } from '../package/consumer.js';
import { BUNDLERS, gzippedSize } from '../package/shipped.js';
import { root } from '../support/paths.js';
import { sizeRow } from './support/rows.js';

export default async function* () {
  yield sizeRow("DSH's start-up script, gzipped", gzippedSize(readFileSync(join(root, 'dist/client.js'))), 80);

  const consumer = await startConsumer();
  try {
    const element = await BUNDLERS.esbuild("import 'dsh-review-kit/elements/retry-button';", consumer.folder);
    yield sizeRow('`retry-button` alone with Lit, gzipped', gzippedSize(element), 16);
    for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
      const component = await bundle("export { RetryButton } from 'dsh-review-kit/react';", consumer.folder);
      yield sizeRow(`\`RetryButton\` alone with Lit, without React, gzipped (${bundler})`, gzippedSize(component), 20);
    }
  } finally {
    consumer.close();
  }
}
