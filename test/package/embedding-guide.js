import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import * as assert from 'uvu/assert';
import { recordsIn } from '../support/host.js';
import { Panel } from '../support/panel.js';
import { root } from '../support/paths.js';
import { eventually } from '../support/suite.js';

export const guide = readFileSync(join(root, 'docs/embedding.md'), 'utf8');
/** Each code block, by the file name that stands above it. */
export const files = new Map(
  Array.from(guide.matchAll(/^`([\w./]+)`\n\n```\w+\n([^]*?)^```$/gm), ([, name, code]) => [name, code]),
);

export const PLAN = `# Release

Ship on Friday.

Wait $2^n$ seconds.

\`\`\`mermaid
flowchart LR
  Build --> Deploy
\`\`\`

\`\`\`js
const retries = 3;
\`\`\`

${Array.from({ length: 1500 }, (_, index) => `## Step ${index}\n\n${'Move **one** table, and check it. '.repeat(6)}`).join('\n\n')}

Then announce it.
`;
const comment = (quote, note, line) => ({ quote, note, kind: 'comment', lines: [line, line] });
export const TOO_LATE = comment('Friday', 'Too late', 3);

/** Runs the guide's `server.js`, which is in `cwd`, on a free port. */
export function startGuideServer(cwd) {
  const env = { ...process.env, PORT: '0' };
  return spawn(process.execPath, ['server.js'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
}

export async function printedAddress(server) {
  const [line] = await once(createInterface(server.stdout), 'line');
  return new URL(line);
}

export async function assertRevised(panel, comments) {
  await panel.button('Revise plan').click();
  const sent = await eventually(async () => JSON.parse(await panel.page.locator('output').textContent()));
  assert.equal(sent, { decision: 'Revise plan', comments, note: '' });
}

/** The plan came from the host, its worker and libraries were found, and the host keeps the round. */
export async function reviewHostedPlan(page, dataDir) {
  const panel = new Panel(page);
  await panel.document.locator('svg').getByText('Deploy').waitFor();
  await panel.document.locator('math msup').waitFor();
  await panel.ready();
  assert.match(page.workers()[0].url(), /\/markdown-worker[\w-]*\.js/);
  await panel.comment('Friday', 'Too late');
  await panel.comment('announce', 'Where?');
  await assertRevised(panel, [TOO_LATE, comment('announce', 'Where?', PLAN.trimEnd().split('\n').length)]);

  await eventually(() => assert.match(JSON.stringify(recordsIn(dataDir, 'plans')), 'Too late'));
  return panel;
}
