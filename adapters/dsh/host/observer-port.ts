import type { ObserverPort } from '../../../host/observer/port.js';
import type { Context } from '../cordis.js';

export function observerPort(_ctx: Context, _report: (problem: string) => void): ObserverPort {
  return {};
}
