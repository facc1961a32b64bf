import { setTimeout as sleep } from 'node:timers/promises';

const LAG_MS = Number(process.env.LAG ?? 0);

/** Runs in the page. A request leaves late, in order, and its reply comes later still, in any order. */
function delayRequests(milliseconds) {
  // Taken now, since a test may stop the page's clock.
  const { fetch, setTimeout } = globalThis;
  const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
  // A real request would have left before the page did.
  const leaving = new Promise((resolve) => addEventListener('beforeunload', resolve));
  globalThis.fetch = async (...request) => {
    await Promise.race([wait(milliseconds / 2), leaving]);
    const response = await fetch(...request);
    await wait(Math.random() * milliseconds);
    return response;
  };
}

async function delayScript(route) {
  await sleep(Math.random() * LAG_MS);
  await route.fallback();
}

/** With `LAG` set, brings out on a quiet machine the tests that pass only while everything arrives at once. */
export async function addLag(context) {
  if (LAG_MS === 0) return;
  await context.addInitScript(delayRequests, LAG_MS);
  await context.route(/\.js(\?|$)/, delayScript);
}
