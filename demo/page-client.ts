import { HostClient } from 'dsh-review-kit/elements';
import type { Host } from 'dsh-review-kit/host';
import { newId } from './new-id.js';

/** A client whose requests go straight to a host in this page. */
export function clientOf(host: Pick<Host, 'fetch'> | Promise<Pick<Host, 'fetch'>>): HostClient {
  // Tabs with one address share their notices, and here each tab has a host of its own.
  const baseUrl = `http://${newId()}.invalid/`;
  async function fetch(url: string, init: RequestInit): Promise<Response> {
    const request = new Request(url, init);
    // Firefox's requests have no `body`.
    Object.defineProperty(request, 'body', { value: new Response(init.body).body });
    const response = await (await host).fetch(request);
    init.signal?.throwIfAborted();
    return response;
  }
  return new HostClient({ baseUrl, fetch });
}
