export * from './generated/index.js';

export { setAssetDirectory } from '../../elements/foundation/assets.js';
export { HostClient } from '../../elements/foundation/host-client.js';
