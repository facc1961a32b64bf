import * as v from 'valibot';
import { nothing, post } from './route.js';

const language = v.picklist(['en', 'zh']);
export type InterfaceLanguage = v.InferOutput<typeof language>;

/** A runtime runs a command without saying what language its page is in, so the page says so beforehand. */
export const routes = {
  'commands/language': post(v.strictObject({ language }), nothing),
};
