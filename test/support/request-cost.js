import * as assert from 'uvu/assert';
import { say, textOf } from './scripted-model.js';
import { eventually } from './suite.js';

export const charactersIn = ({ messages, tools }) =>
  messages.map(textOf).join('').length + JSON.stringify(tools).length;

/** The characters of a new session's first request to the model, tools included. */
export async function firstRequestSize(dsh, model, { isClarifying = false } = {}) {
  model.reset([say('Done.')]);
  const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId });
  if (isClarifying) await dsh.kit('clarify/switch', { sessionId, enabled: true });
  await dsh.prompt(sessionId, 'Add rate limits');
  const sent = () => model.requests.find((request) => request.sessionId === sessionId);
  return charactersIn(await eventually(() => sent() ?? assert.unreachable('no request')));
}
