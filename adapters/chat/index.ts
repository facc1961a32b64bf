export { createChat } from './create-chat.js';
export type * from './types.js';
export type * from '../../host/contract/chat/index.js';
export { KitError } from '../../host/contract/errors.js';
export type { Status } from '../../host/contract/status.js';
export { admitSameSite, admitWithToken, type Admission } from '../../host/http/admission.js';
export { nodeListener } from '../../host/http/node-listener.js';
