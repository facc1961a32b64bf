import { createElement as h, type ReactElement } from 'react';
import { SETTINGS_TITLE } from '../../../elements/settings/title.js';
import type { Mount } from './feature.js';
import { SETTINGS_SLOT } from './needed-slots.js';
import { LoadState } from './on-demand/load-state.js';
import { onDemand } from './on-demand/use-module.js';
import { pageLanguage } from './seams/page-language.js';

const useSettings = onDemand(() => import('./settings-page.js'));

/** The kit's section in DSH's Settings, which has no switch. Returns a function that takes it away. */
export function offerSettings(mount: Mount): () => void {
  function Page(): ReactElement {
    const [module, loading] = useSettings();
    return module ? module.renderSettings(mount) : h(LoadState, { loading });
  }
  const label = (): string => SETTINGS_TITLE[pageLanguage()];
  return mount.slots.fill(SETTINGS_SLOT, { id: 'review-kit', order: 70, label }, Page);
}
