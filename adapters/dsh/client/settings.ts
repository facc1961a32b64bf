import { createElement as h, type ReactElement } from 'react';
import { SETTINGS_TITLE } from '../../../elements/settings/title.js';
import { ReviewKitProvider } from '../../react/generated/review-kit-provider.js';
import { diagnose, SETTINGS_SLOT } from './diagnosis.js';
import type { Mount } from './feature.js';
import { CLIENT_FEATURES } from './features.js';
import { LoadState } from './on-demand/load-state.js';
import { onDemand } from './on-demand/use-module.js';
import { pageLanguage } from './seams/page-language.js';

const useSettings = onDemand(() => import('../../react/generated/review-kit-settings.js'));

/** The kit's section in DSH's Settings, which has no switch. Returns a function that takes it away. */
export function offerSettings(mount: Mount): () => void {
  function Page(): ReactElement {
    const [module, loading] = useSettings();
    if (!module) return h(LoadState, { loading });
    const options = [...CLIENT_FEATURES].map(
      ([id, { Options }]) => Options && h('div', { key: id, slot: id }, h(Options)),
    );
    return h(
      ReviewKitProvider,
      { client: mount.client },
      h(module.ReviewKitSettings, { diagnosis: diagnose(mount) }, options),
    );
  }
  const label = (): string => SETTINGS_TITLE[pageLanguage()];
  return mount.slots.fill(SETTINGS_SLOT, { id: 'review-kit', order: 70, label }, Page);
}
