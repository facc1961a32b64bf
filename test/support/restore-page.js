import { checkpointHost } from './checkpoint-host.js';
import { usePages } from './page.js';

/** Runs in the page. Wires the elements as an application would, and collects their events in `window.events`. */
function mount(elements) {
  const provider = document.createElement('review-kit-provider');
  provider.client = new window.kit.HostClient();
  for (const [tag, properties] of Object.entries(elements))
    provider.append(Object.assign(document.createElement(tag), properties));
  provider.addEventListener('restore-request', ({ detail }) => provider.querySelector('restore-dialog').show(detail));
  window.events = [];
  for (const type of ['restore-choice', 'restore-done', 'restore-close'])
    provider.addEventListener(type, ({ detail }) => window.events.push({ type, detail }));
  document.querySelector('main').append(provider);
}

/** Gives a suite real hosts with checkpoints, each closed after its test, and pages whose elements call them. */
export function useRestorePages(test) {
  const pages = usePages(test);
  const rigs = [];
  test.afterEach(() => Promise.all(rigs.splice(0).map((rig) => rig.close())));
  const track = (rig) => rigs[rigs.push(rig) - 1];

  /** `elements` holds the properties of each tag. The page's `routes` lists what it has asked of the host. */
  async function show(rig, elements, options) {
    const page = await pages.open(options);
    page.routes = [];
    await page.route('**/api/review-kit/**', async (route) => {
      const request = route.request();
      const path = request.url().split('api/review-kit/')[1];
      page.routes.push(path.split('?')[0]);
      const init = { method: request.method(), headers: { 'content-type': 'application/json' } };
      const { status, ...json } = await rig.send(path, { ...init, body: request.postData() });
      await route.fulfill({ status, json });
    });
    await page.evaluate(mount, elements);
    return page;
  }

  return { show, track, project: (options) => track(checkpointHost(options)) };
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const tick = (scope, name) => scope.getByRole('checkbox', { name, exact: true });
export const rowOf = (page, path) => page.getByRole('listitem').filter({ has: tick(page, path) });

/** By the name of each group of a restore's list, its rows as `[x] path` or `[ ] path`. */
export async function listed(scope) {
  await tick(scope, 'Restore files').waitFor();
  const describe = (list) => [
    list.ariaLabel,
    [...list.querySelectorAll('li > div > label')].map(
      (label) => `[${label.control.checked ? 'x' : ' '}] ${label.textContent.trim()}`,
    ),
  ];
  const lists = await scope.locator('restore-list ul[aria-label]').all();
  return Object.fromEntries(await Promise.all(lists.map((list) => list.evaluate(describe))));
}
