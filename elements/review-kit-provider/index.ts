import { define } from '../foundation/define.js';
import { ReviewKitProvider } from './review-kit-provider.js';

define('review-kit-provider', ReviewKitProvider);

export { ReviewKitProvider };
export { HostClient } from '../foundation/host-client.js';
