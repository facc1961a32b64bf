import { setAssetDirectory } from '../../../elements/foundation/assets.js';
import { HostClient } from '../../../elements/foundation/host-client.js';
import { LiveData } from '../../../elements/foundation/live-data.js';
import { API_PATH } from '../../../host/contract/api.js';
import type { Context } from '../cordis.js';
import { SLOT_NAMES } from './diagnosis.js';
import { CLIENT_FEATURES } from './features.js';
import { MountedFeatures } from './mounted-features.js';
import { Presence } from './presence.js';
import { Slots } from './seams/slots.js';
import { shellFetch } from './seams/transport.js';
import { offerSettings } from './settings.js';

// For the build's own wrapper. DSH is given only `inject` and `apply`.
export { importViews } from './on-demand/second-script.js';

/** Only what every release has: waiting for an absent service leaves the whole app on its error page. */
export const inject = ['slots'];

function start(ctx: Context): void {
  setAssetDirectory(`${API_PATH}assets/`);
  const client = new HostClient({ fetch: shellFetch() });
  const slots = new Slots(ctx, SLOT_NAMES, () => features.update());
  const mount = { ctx, slots, client, cards: new Presence() };
  const features: MountedFeatures = new MountedFeatures(mount);
  ctx.effect(() => {
    const stop = LiveData.of(client).watch('status', {}, 'settings', ({ value }) => features.follow(value));
    return () => {
      stop();
      features.follow(undefined);
    };
  });
  ctx.effect(() => offerSettings(mount));
  for (const feature of CLIENT_FEATURES.values()) feature.start?.(mount);
}

/** The browser half of the DSH plugin. Never throws, because that would replace the whole app. */
export function apply(ctx: Context): void {
  try {
    start(ctx);
  } catch (error) {
    console.error('dsh-review-kit did not start', error);
  }
}
