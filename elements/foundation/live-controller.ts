import type { GetRoutes } from '../../host/contract/api.js';
import type { Topic } from '../../host/contract/changes.js';

type LiveRoute = Topic & keyof GetRoutes;

/** A route that takes just a session, and shares its name with the topic of its changes. */
export type SessionRoute = {
  [Name in LiveRoute]: GetRoutes[Name]['input'] extends { sessionId: string } ? Name : never;
}[LiveRoute];
