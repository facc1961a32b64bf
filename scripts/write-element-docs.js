// Rewrites docs/elements/ from the built package.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ELEMENT_DOCS, elementDocs } from './element-docs.js';

const pages = elementDocs();
rmSync(ELEMENT_DOCS, { recursive: true, force: true });
mkdirSync(ELEMENT_DOCS);
for (const [name, text] of pages) writeFileSync(join(ELEMENT_DOCS, name), text);
console.log(`Wrote ${pages.size} pages to docs/elements/.`);
