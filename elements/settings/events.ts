import type { Settings } from '../../host/contract/status.js';
import { KitEvent } from '../foundation/kit-event.js';

/** The settings changed, and the host, if there is one, has saved them. */
export class SettingsChangeEvent extends KitEvent<Settings> {
  constructor(detail: Settings) {
    super('settings-change', detail);
  }
}
