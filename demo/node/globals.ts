// The build puts these in place of the globals of the same names.
export { Buffer } from './buffer.js';
export { randomUUID as 'crypto.randomUUID' } from './crypto.js';
export { default as process } from './process.js';
export { setImmediate, setInterval, setTimeout } from './timers.js';

/** Only an isolated page has shared memory, and here every thread is the page's own. */
export const SharedArrayBuffer = ArrayBuffer;
