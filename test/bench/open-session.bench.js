import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser } from '../support/browser.js';
import { Dsh } from '../support/dsh.js';
import { askProbe, probePlugin } from '../support/probe-plugin.js';
import { eventsOf, say, startScriptedModel } from '../support/scripted-model.js';
import { eventually } from '../support/suite.js';
import { growthRow, interleave } from './support/rows.js';

const TURNS = 12;
const PIECES = 1500;
const TITLE = 'A long session';
/** DSH is at rest once it uses less than this much CPU time in that long. */
const REST = { cpuMs: 15, withinMs: 500 };

const endOf = (turn) => `End of turn ${turn}.`;

function streamed(turn) {
  const piece = (index) => {
    const content = index % 50 === 0 ? `word${index}.\n\n` : `word${index} `;
    return `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason: null }] })}\n\n`;
  };
  return (_body, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (let index = 1; index < PIECES; index++) response.write(piece(index));
    response.end(eventsOf(say(endOf(turn))));
  };
}

async function storeSession(dsh, model) {
  await dsh.start();
  const sessionId = await dsh.createSession(TITLE);
  model.reset(Array.from({ length: TURNS }, (_, index) => streamed(index + 1)));
  for (let turn = 1; turn <= TURNS; turn++) await dsh.prompt(sessionId, `Write part ${turn}`);
  await eventually(async () => {
    const { items } = await dsh.api('session.list', {});
    if (model.requests.length < TURNS || items.some(({ running }) => running))
      throw new Error('The turns have not ended');
  }, 300_000);
  await dsh.stopOnceSaved();
}

async function cpuTimeAtRest(dsh) {
  let before = await askProbe(dsh, 'cpuTime');
  for (let tries = 0; tries < 120; tries++) {
    await sleep(REST.withinMs);
    const now = await askProbe(dsh, 'cpuTime');
    if (now - before < REST.cpuMs) return now;
    before = now;
  }
  throw new Error('DSH never came to rest');
}

/** From a DSH that has just started, so the session is not loaded and nothing of it is cached. */
async function open(dsh, browser) {
  await dsh.start();
  const page = await browser.newPage();
  try {
    page.setDefaultTimeout(120_000);
    await page.goto(dsh.url);
    const row = page.getByRole('treeitem').getByText(TITLE, { exact: true });
    await row.waitFor();
    const before = await cpuTimeAtRest(dsh);
    if (await page.getByText(endOf(TURNS)).count()) throw new Error('The session was open before the click');
    await row.click();
    await page.getByText(endOf(TURNS)).waitFor();
    if (dsh.hasKit) await page.getByRole('button', { name: 'Review session' }).waitFor();
    return (await cpuTimeAtRest(dsh)) - before;
  } finally {
    await page.close();
    await dsh.stop();
  }
}

export default async function* () {
  const model = await startScriptedModel();
  const browser = await launchBrowser();
  const probe = probePlugin('test/bench/support/cpu-probe.js');
  const sides = [Object.assign(new Dsh(model.url).withKit(), { hasKit: true }), new Dsh(model.url)];
  try {
    for (const dsh of sides) await storeSession(dsh.addPlugin(probe), model);
    const times = await interleave(7, ...sides.map((dsh) => () => open(dsh, browser)));
    yield growthRow("DSH's CPU time to open a stored session of 12 turns, each streamed in 1,500 pieces", times, {
      against: 'without the kit',
      times: 1.5,
    });
  } finally {
    await Promise.all(sides.map((dsh) => dsh.stop()));
    await browser.close();
    model.close();
  }
}
