import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { generatePlan } from '../../support/markdown.js';
import { scratch } from '../../support/paths.js';
import { commitAll, writeFiles } from '../../support/store.js';

const CORPUS = generatePlan(400_000);
const IGNORE_RULES = 'node_modules/\ndist/\ncoverage/\n*.log\n*.tsbuildinfo\n.env\n.env.*\n!.env.example\n.DS_Store\n';
/** Longer than the store doubts a new file, or waits to save its cache. */
export const REST_MS = 4000;

export const pathOf = (number) =>
  `packages/p${Math.floor(number / 400)}/src/m${Math.floor(number / 20) % 20}/f${number}.ts`;

/** A committed repository, with an ignored file so that the store must ask git what it tracks. */
export function repositoryOf(count, fileLength) {
  const project = scratch();
  writeFiles(project, { '.gitignore': IGNORE_RULES, '.env': 'KEY=1\n', 'dist/index.js': '' });
  for (let number = 0; number < count; number++) {
    const start = (number * 7919) % (CORPUS.length - fileLength);
    writeFiles(project, { [pathOf(number)]: `// ${number}\n${CORPUS.slice(start, start + fileLength)}` });
  }
  commitAll(project);
  return project;
}

/** In whole blocks, as the disk counts. */
export function bytesOnDisk(folder) {
  const blocks = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).blocks);
  return blocks.reduce((sum, count) => sum + count * 512, 0);
}
