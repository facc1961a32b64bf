import type { CheckpointPort } from './port.js';

const notListening = (): (() => void) => () => undefined;

/** Stands in for a runtime without the port. The feature is then off, and its routes still answer. */
export const NO_PORT: CheckpointPort = {
  runtimeFolders: [],
  folderOf: () => ({ kind: 'none' }),
  backgroundWork: () => ({ jobs: [], hasRunningChild: false }),
  onBackgroundWork: notListening,
  followCalls: notListening,
  onAsking: notListening,
  onOpened: notListening,
};
