import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser } from '../support/browser.js';
import { Dsh } from '../support/dsh.js';
import { say, startScriptedModel } from '../support/scripted-model.js';
import { eventually } from '../support/suite.js';
import { growthRow, interleave } from './support/rows.js';

const STEPS = 14;
/** Several times quicker than a real model, which would hide more of the kit's work. */
const STEP_MS = 300;
const FILE = 'copied 1,000 rows from the orders table without an error\n'.repeat(140);
const TABS = 4;
const IDLE_MS = 75_000;
/** The replaced plugin asks every two seconds in each tab. */
const ORIGINAL_PER_MINUTE = 30;

const slowly = (reply) => () => sleep(STEP_MS, reply);

async function sessionWithATurn({ dsh, model }, title) {
  model.reset([say('Ready.')]);
  const sessionId = await dsh.createSession(title);
  await dsh.prompt(sessionId, 'Get ready');
  return sessionId;
}

async function timeTurn(stage, isOn) {
  const { dsh, model, context } = stage;
  await dsh.kit('settings', { observer: isOn });
  const title = `Turn ${crypto.randomUUID().slice(0, 8)}`;
  const sessionId = await sessionWithATurn(stage, title);
  const page = await dsh.show(context, title);
  await page.getByText('Ready.').waitFor();
  await sleep(500);

  const steps = dsh.readingSteps(STEPS - 1, (step) => `${step}\n${FILE}`).map(slowly);
  const ended = new Promise((resolve) => steps.push(() => sleep(STEP_MS, say('Finished.')).finally(resolve)));
  model.reset(steps, [say('learn: none'), say(`learn: ${title} left some rows out.`)].map(slowly));
  await dsh.prompt(sessionId, 'Go through the batches');
  // Nothing asks DSH or the page for anything while the turn runs.
  await Promise.race([ended, sleep(60_000, undefined, { ref: false })]);
  await page.getByText('Finished.').waitFor();
  if (isOn) await page.getByText('left some rows out').waitFor();
  if (model.observer.requests.length !== (isOn ? 2 : 0)) throw new Error('The wrong number of checks ran');
  await page.close();

  return eventually(async () => {
    const { events } = await dsh.api('session.history', { sessionId, maxMessages: 1000 });
    const timeOf = (wanted) =>
      events.map((entry) => entry.event ?? entry).find(({ type, data }) => type === wanted && data.turn === 2).time;
    return timeOf('turn/end') - timeOf('turn/start');
  });
}

async function idleRow(stage) {
  const { dsh, context } = stage;
  await dsh.kit('settings', { observer: true });
  await sessionWithATurn(stage, 'Idle');
  for (let tab = 0; tab < TABS; tab++) await (await dsh.show(context, 'Idle')).locator('ysk-history').waitFor();
  await sleep(3000);
  let count = 0;
  context.on('request', (request) => request.url().includes('/api/review-kit/') && count++);
  await sleep(IDLE_MS);
  const perMinute = (count * 60_000) / IDLE_MS;
  return {
    work: `Requests from ${TABS} idle tabs`,
    kit: `${perMinute.toFixed(1)} a minute`,
    baseline: `${ORIGINAL_PER_MINUTE} a minute for each tab (dsh-you-should-know's default, not run)`,
    budget: 'at most 3 a minute',
    // None at all would mean that no tab is listening.
    isMet: count > 0 && perMinute <= 3,
  };
}

export default async function* () {
  const model = await startScriptedModel();
  const dsh = new Dsh(model.url);
  const browser = await launchBrowser();
  try {
    await dsh.addPlugin().start();
    const stage = { dsh, model, context: await browser.newContext({ locale: 'en-US' }) };
    await timeTurn(stage, true);
    const medians = await interleave(7, ...[true, false].map((isOn) => () => timeTurn(stage, isOn)));
    yield growthRow(`A ${STEPS}-step agent turn with the observer on`, medians, {
      against: 'observer off',
      times: 1.03,
    });
    yield await idleRow(stage);
  } finally {
    await browser.close();
    await dsh.stop();
    model.close();
  }
}
