import { createElement as h, type ReactElement } from 'react';
import { ReviewKitProvider } from '../../react/generated/review-kit-provider.js';
import { ReviewKitSettings } from '../../react/generated/review-kit-settings.js';
import { diagnose } from './diagnosis.js';
import type { Mount } from './feature.js';
import { CLIENT_FEATURES } from './features.js';

export function renderSettings(mount: Mount): ReactElement {
  const options = [...CLIENT_FEATURES].map(
    ([id, { Options }]) => Options && h('div', { key: id, slot: id }, h(Options)),
  );
  return h(ReviewKitProvider, { client: mount.client }, h(ReviewKitSettings, { diagnosis: diagnose(mount) }, options));
}
