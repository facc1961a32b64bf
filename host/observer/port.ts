export type ObserverPort = object;
