import { useLayoutEffect, useState } from 'react';
import type { HostClient } from '../../../elements/foundation/host-client.js';
import { LiveData } from '../../../elements/foundation/live-data.js';
import type { GetRoutes } from '../../../host/contract/api.js';
import type { Topic } from '../../../host/contract/changes.js';

/** The routes that take only a session, and whose changes are announced under their own name. */
type SessionRoute = {
  [Name in keyof GetRoutes & Topic]: { sessionId: string } extends GetRoutes[Name]['input'] ? Name : never;
}[keyof GetRoutes & Topic];

/** A session's data, kept current. It shares its requests with the elements that show the same. */
export function useLiveValue<Name extends SessionRoute>(
  client: HostClient,
  name: Name,
  sessionId: string,
): GetRoutes[Name]['output'] | undefined {
  const [known, setKnown] = useState<{ sessionId: string; value: GetRoutes[Name]['output'] | undefined }>();
  // Before the paint, so that what is already known does not flash in a frame late.
  useLayoutEffect(
    () => LiveData.of(client).watch(name, { sessionId }, name, ({ value }) => setKnown({ sessionId, value })),
    [client, name, sessionId],
  );
  return known?.sessionId === sessionId ? known.value : undefined;
}
