import { rmSync } from 'node:fs';
import { dshClient } from './scripts/bundles/dsh-client.js';
import { forBundlers, forNode, searchWorker } from './scripts/bundles/modules.js';
import { Notices } from './scripts/bundles/notices.js';
import {
  elementsScript,
  formulaLibrary,
  gallery,
  markdownWorker,
  paperScript,
  reviewPage,
} from './scripts/bundles/single-files.js';
import { generate } from './scripts/generate/index.js';

const manifest = generate();
const notices = new Notices();
rmSync('dist', { recursive: true, force: true });

export default [
  forBundlers(manifest),
  forNode(),
  searchWorker(),
  elementsScript(notices),
  markdownWorker(notices),
  formulaLibrary(notices),
  paperScript(notices),
  dshClient(notices),
  reviewPage(notices),
  gallery(notices),
];
