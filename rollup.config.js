import { rmSync } from 'node:fs';
import { dshClient } from './scripts/bundles/dsh-client.js';
import { buildGallery } from './scripts/bundles/gallery.js';
import { forBundlers, forNode } from './scripts/bundles/modules.js';
import { Notices } from './scripts/bundles/notices.js';
import {
  elementsScript,
  formulaLibrary,
  markdownWorker,
  paperScript,
  reviewPage,
} from './scripts/bundles/single-files.js';
import { generate } from './scripts/generate/index.js';

const manifest = generate();
const notices = new Notices();
rmSync('dist', { recursive: true, force: true });

/** The gallery copies what the other bundles wrote, so it follows the last of them. */
function thenRun(bundle, closeBundle) {
  return { ...bundle, plugins: [...bundle.plugins, { name: 'then-run', closeBundle }] };
}

export default [
  forBundlers(manifest),
  forNode(),
  elementsScript(notices),
  markdownWorker(notices),
  formulaLibrary(notices),
  paperScript(notices),
  dshClient(notices),
  thenRun(reviewPage(notices), () => buildGallery(manifest, notices)),
];
