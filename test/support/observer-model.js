import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { say, textOf } from './scripted-model.js';

export const isObserverRequest = ({ messages }) => messages.some((message) => textOf(message).startsWith('[Observer]'));

export const USAGE = { prompt_tokens: 1000, prompt_cache_hit_tokens: 900, completion_tokens: 20 };

/** A reply as server-sent events. */
export function eventsOf({ finish, ...delta }) {
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason: finish ?? (delta.tool_calls ? 'tool_calls' : 'stop') }] },
    { choices: [], usage: USAGE },
  ];
  return `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`;
}

/**
 * An OpenAI-style model on loopback, with a `script` and the `requests` for each of `agent` and `observer`.
 * A step is a reply, or a function of the request and the response. One that returns nothing has answered by itself.
 */
export async function startObserverModel() {
  const model = {
    reset(agentScript = [], observerScript = []) {
      model.agent = { script: agentScript, requests: [], otherwise: say('Done.') };
      model.observer = { script: observerScript, requests: [], otherwise: say('learn: none') };
    },
  };
  model.reset();
  const server = createServer(async (request, response) => {
    if (!request.url.endsWith('/chat/completions')) return response.writeHead(404).end();
    const body = await json(request);
    // The rest ask for a session's title.
    const side = isObserverRequest(body) ? model.observer : body.tools && model.agent;
    side?.requests.push({ ...body, headers: request.headers });
    const next = side ? (side.script.shift() ?? side.otherwise) : say('A task');
    const reply = typeof next === 'function' ? await next(body, response) : next;
    if (reply?.status)
      response.writeHead(reply.status, reply.headers).end(JSON.stringify({ error: { message: reply.message } }));
    else if (reply) response.writeHead(200, { 'content-type': 'text/event-stream' }).end(eventsOf(reply));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}
