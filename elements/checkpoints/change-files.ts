import type { PostRoutes } from '../../host/contract/api.js';
import type { RestoreReceipt } from '../../host/contract/checkpoints/restores.js';
import { LONG_TIMEOUT_MS, type HostClient } from '../foundation/host-client.js';
import { LiveData } from '../foundation/live-data.js';

type Route = 'checkpoints/restore' | 'checkpoints/undo' | 'checkpoints/recover';

/** Has the host change a project's files. However that ends, what the page shows of checkpoints is read again. */
export async function changeFiles<Name extends Route>(
  client: HostClient,
  route: Name,
  input: PostRoutes[Name]['input'],
): Promise<RestoreReceipt> {
  try {
    const { receipt } = await client.post(route, input, LONG_TIMEOUT_MS);
    return receipt;
  } finally {
    await LiveData.of(client).refresh(['checkpoints']);
  }
}
