import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { send } from './real-dsh.js';
import { call } from './scripted-model.js';

export const toggleOf = (page, checked) => page.getByRole('switch', { name: 'Follow-up clarification', checked });
export const defaultsOf = (page) => page.getByRole('button', { name: 'Use defaults', exact: true });
export const dismiss = (page) => page.getByRole('button', { name: /^Dismiss/ }).click();
export const write = (name) => call('write', { file_path: name, content: 'x' });

/** Helpers over what `useDsh` gives. */
export function clarifyingIn({ dsh, newSession, script }) {
  return {
    isWritten: (name) => existsSync(join(dsh.workspace, name)),

    /** A new session with the switch on, and a prompt that the model answers with `steps`. */
    async clarifying(...steps) {
      const page = await newSession();
      await toggleOf(page, false).click();
      await toggleOf(page, true).waitFor();
      script(...steps);
      await send(page, 'Build the store');
      return page;
    },
  };
}
