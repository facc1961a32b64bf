import { define } from '../define.js';
import { ReviewKitProvider } from './review-kit-provider.js';

define('review-kit-provider', ReviewKitProvider);

export { ReviewKitProvider };
export { HostClient } from '../host-client.js';
