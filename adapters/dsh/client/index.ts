import { createElement as h, type ReactElement } from 'react';
import { setAssetDirectory } from '../../../elements/foundation/assets.js';
import { HostClient, type HostClientOptions } from '../../../elements/foundation/host-client.js';
import { LiveData } from '../../../elements/foundation/live-data.js';
import { settingsStrings } from '../../../elements/settings/review-kit-settings/strings.js';
import { API_PATH } from '../../../host/contract/api.js';
import type { Status } from '../../../host/contract/status.js';
import { ReviewKitProvider, ReviewKitSettings } from '../../react/index.js';
import type { Context } from '../cordis.js';
import { diagnose, MountedFeatures } from './features.js';
import { watchSessionList } from './seams/navigation.js';
import { ObserverOptions } from './observer/index.js';
import { pageLanguage } from './seams/page-language.js';
import { offerUnsentFeedback } from './plans/index.js';
import { Presence } from './presence.js';
import { Slots } from './seams/slots.js';

/** Only what every release has: waiting for an absent service leaves the whole app on its error page. */
export const inject = ['slots'];

function createClient(): HostClient {
  const shell = globalThis as { __DSH_TRANSPORT__?: Pick<HostClientOptions, 'fetch'> };
  return new HostClient({ fetch: (url, init) => shell.__DSH_TRANSPORT__?.fetch?.(url, init) ?? fetch(url, init) });
}

function start(ctx: Context): void {
  setAssetDirectory(`${API_PATH}assets/`);
  const client = createClient();
  const live = LiveData.of(client);
  let status: Status | undefined;
  const slots = new Slots(ctx, () => features.follow(status));
  const mount = { ctx, slots, client, cards: new Presence() };
  const features: MountedFeatures = new MountedFeatures(mount);
  ctx.effect(() => {
    const stop = live.watch('status', {}, 'settings', ({ value }) => features.follow((status = value)));
    return () => {
      stop();
      features.follow((status = undefined));
    };
  });
  watchSessionList(ctx, () => void live.refresh(['branches']));

  const SettingsPage = (): ReactElement =>
    h(
      ReviewKitProvider,
      { client },
      h(ReviewKitSettings, { diagnosis: diagnose(mount) }, h('div', { slot: 'observer' }, h(ObserverOptions))),
    );
  const label = (): string => settingsStrings[pageLanguage()].title;
  ctx.effect(() => slots.fill('settings.section', { id: 'review-kit', order: 70, label }, SettingsPage));
  ctx.effect(() => offerUnsentFeedback(mount));
}

/** The browser half of the DSH plugin. Never throws, because that would replace the whole app. */
export function apply(ctx: Context): void {
  try {
    start(ctx);
  } catch (error) {
    console.error('dsh-review-kit did not start', error);
  }
}
