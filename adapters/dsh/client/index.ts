import { createElement as h, type ReactElement } from 'react';
import { setAssetDirectory } from '../../../elements/foundation/assets.js';
import { HostClient, type HostClientOptions } from '../../../elements/foundation/host-client.js';
import { languageOf } from '../../../elements/foundation/language.js';
import { settingsStrings } from '../../../elements/review-kit-settings/strings.js';
import { API_PATH } from '../../../host/contract/api.js';
import type { Diagnosis } from '../../../host/contract/status.js';
import { ReviewKitProvider, ReviewKitSettings } from '../../react/index.js';
import type { Context } from '../cordis.js';
import { claimPlanReviews, offerUnsentFeedback } from './plan-review.js';
import { Slots } from './slots.js';
import { StatusWatcher } from './status-watcher.js';

/** Only what every release has: waiting for an absent service leaves the whole app on its error page. */
export const inject = ['slots'];

function createClient(): HostClient {
  const shell = globalThis as { __DSH_TRANSPORT__?: Pick<HostClientOptions, 'fetch'> };
  return new HostClient({ fetch: (url, init) => shell.__DSH_TRANSPORT__?.fetch?.(url, init) ?? fetch(url, init) });
}

function diagnose(slots: Slots): Diagnosis {
  return {
    seams: slots.seams,
    off: slots.has('conversation.composer')
      ? {}
      : { planReview: { kind: 'seam-missing', seam: 'conversation.composer' } },
    problems: [...slots.problems],
  };
}

function start(ctx: Context): void {
  setAssetDirectory(`${API_PATH}assets/`);
  const client = createClient();
  const slots = new Slots(ctx);

  let claim: { mode: string; release?: (() => void) | undefined } = { mode: 'off' };
  const watcher = new StatusWatcher(client, ({ off, settings }) => {
    // A selector must be pure, so a change of settings is a new registration.
    const mode = off.planReview ? 'off' : `on:${settings.nativePlanReview}`;
    if (mode === claim.mode) return;
    claim.release?.();
    claim = { mode, release: off.planReview ? undefined : claimPlanReviews(slots, client, settings.nativePlanReview) };
  });
  ctx.effect(() => () => {
    watcher.stop();
    claim.release?.();
  });

  const SettingsPage = (): ReactElement =>
    h(
      ReviewKitProvider,
      { client },
      h(ReviewKitSettings, { diagnosis: diagnose(slots), onSettingsChange: () => watcher.announceChange() }),
    );
  // DSH keeps <html lang> in step with its locale in every release, so no locale service is needed.
  const label = (): string => settingsStrings[languageOf(document.documentElement.lang)].title;
  ctx.effect(() => slots.fill('settings.section', { id: 'review-kit', order: 70, label }, SettingsPage));
  ctx.effect(() => offerUnsentFeedback(slots, client));
}

/** The browser half of the DSH plugin. Never throws, because that would replace the whole app. */
export function apply(ctx: Context): void {
  try {
    start(ctx);
  } catch (error) {
    console.error('dsh-review-kit did not start', error);
  }
}
