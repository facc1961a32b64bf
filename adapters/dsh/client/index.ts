import { setAssetDirectory } from '../../../elements/foundation/assets.js';
import { HostClient } from '../../../elements/foundation/host-client.js';
import { LiveData } from '../../../elements/foundation/live-data.js';
import { nextIdle } from '../../../elements/foundation/scheduling.js';
import { API_PATH } from '../../../host/contract/api.js';
import type { Context } from '../cordis.js';
import { CLIENT_FEATURES } from './features.js';
import { MountedFeatures } from './mounted-features.js';
import { SLOT_NAMES } from './needed-slots.js';
import { Presence } from './presence.js';
import { addPageStyles } from './seams/page-styles.js';
import { COMPOSER_CARD } from './seams/composer.js';
import { followUsedArea } from './seams/conversation-area.js';
import { Slots } from './seams/slots.js';
import { shellFetch } from './seams/transport.js';
import { offerSettings } from './settings.js';

// For the build's own wrapper. DSH is given only `inject` and `apply`.
export { importViews } from './on-demand/second-script.js';

/** Only what every release has: waiting for an absent service leaves the whole app on its error page. */
export const inject = ['slots'];

const FIRST_STATUS_TIMEOUT_MS = 3000;
/** A page that is never idle, or has no session to write in, still gets its controls. */
const IDLE_TIMEOUT_MS = 1500;

/** A starting page is idle too while it waits for its session, so only a composer that takes text shows that it is done. */
async function firstScreenDone(): Promise<void> {
  const deadline = performance.now() + IDLE_TIMEOUT_MS;
  for (let left = IDLE_TIMEOUT_MS; left >= 1; left = deadline - performance.now()) {
    await nextIdle(left);
    if (document.querySelector(`${COMPOSER_CARD} :read-write`)) return;
  }
}

/** Each slot that is filled makes DSH render again, so all but the urgent waits until its first screen is done. */
async function start(ctx: Context): Promise<void> {
  setAssetDirectory(`${API_PATH}assets/`);
  const client = new HostClient({ fetch: shellFetch() });
  const slots = new Slots(ctx, SLOT_NAMES, () => features.update());
  const mount = { ctx, slots, client, cards: new Presence() };
  const features: MountedFeatures = new MountedFeatures(mount);
  const unloading = new AbortController();
  const isUnloaded = (): boolean => unloading.signal.aborted;
  ctx.effect(() => () => {
    unloading.abort();
    features.close();
  });

  ctx.effect(addPageStyles);
  ctx.effect(followUsedArea);
  features.update();

  // The watch below asks again, and Settings shows its failure.
  const status = await client.get('status', {}, AbortSignal.timeout(FIRST_STATUS_TIMEOUT_MS)).catch(() => undefined);
  if (isUnloaded()) return;
  features.follow(status);

  void LiveData.of(client).prepare();
  await firstScreenDone();
  if (isUnloaded()) return;
  features.admitAll();
  ctx.effect(() =>
    LiveData.of(client).watch('status', {}, 'settings', ({ value }) => features.follow(value ?? status)),
  );
  ctx.effect(() => offerSettings(mount));
  for (const feature of CLIENT_FEATURES.values()) feature.start?.(mount);
}

/** The browser half of the DSH plugin. Never throws, because that would replace the whole app. */
export function apply(ctx: Context): void {
  start(ctx).catch((error: unknown) => console.error('dsh-review-kit did not start', error));
}
