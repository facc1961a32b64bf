import { API_PATH } from './api.js';

/** The query parameter that holds a one-time code, in the address that a standalone server gives to a browser. */
export const LAUNCH_PARAMETER = 'launch';

/** Takes `{ code }` by POST, and answers `{ token }`. */
export const LAUNCH_PATH = `/${API_PATH}launch`;
