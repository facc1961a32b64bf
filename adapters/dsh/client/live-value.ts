import { useLayoutEffect, useState } from 'react';
import type { HostClient } from '../../../elements/foundation/host-client.js';
import { LiveData, type Reading } from '../../../elements/foundation/live-data.js';
import type { GetRoutes } from '../../../host/contract/api.js';
import type { Topic } from '../../../host/contract/changes.js';

/** The routes that take only a session, and whose changes are announced under their own name. */
type SessionRoute = {
  [Name in keyof GetRoutes & Topic]: { sessionId: string } extends GetRoutes[Name]['input'] ? Name : never;
}[keyof GetRoutes & Topic];

/** A route's reply, kept current. It shares its requests with the elements that show the same. */
export function useReading<Name extends keyof GetRoutes>(
  client: HostClient,
  name: Name,
  input: GetRoutes[Name]['input'],
  topic: Topic,
): Reading<GetRoutes[Name]['output']> {
  const key = JSON.stringify([name, input]);
  const [known, setKnown] = useState<{ key: string; reading: Reading<GetRoutes[Name]['output']> }>();
  // Before the paint, so that what is already known does not flash in a frame late.
  useLayoutEffect(
    () => LiveData.of(client).watch(name, input, topic, (reading) => setKnown({ key, reading })),
    [client, key, topic],
  );
  return known?.key === key ? known.reading : {};
}

/** A session's data, kept current. */
export function useLiveValue<Name extends SessionRoute>(
  client: HostClient,
  name: Name,
  sessionId: string,
): GetRoutes[Name]['output'] | undefined {
  return useReading(client, name, { sessionId }, name).value;
}
