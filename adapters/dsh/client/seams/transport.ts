import type { HostClientOptions } from '../../../../elements/foundation/host-client.js';

type Fetch = NonNullable<HostClientOptions['fetch']>;

/** A desktop shell's own way to the host, which it sets before any plugin loads. Undefined where the page's `fetch` serves. */
export function shellFetch(): Fetch | undefined {
  const transport = (globalThis as { __DSH_TRANSPORT__?: { fetch?: Fetch } }).__DSH_TRANSPORT__;
  return transport?.fetch?.bind(transport);
}
