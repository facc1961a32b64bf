export type ObserverGetRoutes = object;
export type ObserverPostRoutes = object;
export const observerErrorStatus = {} as const;
