import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/paths.js';

const SECOND_SCRIPT = '**/api/review-kit/assets/client-views.js';
const source = () => readFileSync(join(root, 'dist/client-views.js'), 'utf8');

/** By name, how the request for the second script can go wrong, and what the person is told. */
export const FAULTS = {
  'the connection fails': { answer: (route) => route.abort(), words: 'Check that DSH is running' },
  "DSH's own page answers": {
    answer: (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }),
    words: 'Check that DSH is running',
  },
  'the kit was upgraded': {
    answer: (route) =>
      route.fulfill({
        contentType: 'text/javascript',
        body: source()
          .replace(/build = '\w+'/, "build = 'another'")
          .replace('exports) {', 'exports) { window.hasRunAnotherBuild = true;'),
      }),
    words: 'The review kit was updated',
  },
};

/** Answers each request for the second script. Returns a function that stops. */
export async function intercept(page, answer) {
  await page.route(SECOND_SCRIPT, answer);
  return () => page.unroute(SECOND_SCRIPT, answer);
}

/** Keeps the second script waiting. Returns a function that lets it through. */
export async function hold(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await intercept(page, (route) => released.then(() => route.continue()));
  return release;
}

/** The names of the kit's files that a page or context asks for from now on. */
export function recordAssets(target) {
  const names = [];
  target.on('request', (request) =>
    names.push(...(/review-kit\/assets\/([\w.-]+)/.exec(request.url())?.slice(1) ?? [])),
  );
  return names;
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const loadState = (page) => page.locator('[data-review-kit-load]');
