import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const say = (text) => ({ content: text });
export const call = (name, input) => ({
  tool_calls: [
    {
      index: 0,
      id: `call_${crypto.randomUUID()}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    },
  ],
});

/** Several calls in one step. */
export const calls = (...steps) => ({ tool_calls: steps.map(({ tool_calls: [only] }, index) => ({ ...only, index })) });
/** An error that DSH does not try again. */
export const fail = () => ({ status: 400, message: 'Scripted failure' });

/** A step that stays open until `release` gives its reply. */
export function held() {
  let release;
  const reply = new Promise((resolve) => (release = resolve));
  return Object.assign(() => reply, { release });
}

export const planQuestion = (question, more = {}) => ({
  id: 'plan-review',
  header: '[plan-review]',
  question,
  options: [{ label: 'Accept plan' }, { label: 'Revise plan' }],
  ...more,
});
export const askPlanReview = (question, more) =>
  call('ask_user_question', { questions: [planQuestion(question, more)] });

export function textOf({ content }) {
  return typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('');
}

const isObserverRequest = ({ messages }) => messages.some((message) => textOf(message).startsWith('[Observer]'));

/** A reply as server-sent events. */
export function eventsOf({ finish, ...delta }) {
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason: finish ?? (delta.tool_calls ? 'tool_calls' : 'stop') }] },
    { choices: [], usage: { prompt_tokens: 1000, prompt_cache_hit_tokens: 900, completion_tokens: 20 } },
  ];
  return `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`;
}

function completionOf({ finish, ...message }) {
  const reason = finish ?? (message.tool_calls ? 'tool_calls' : 'stop');
  return { choices: [{ message: { role: 'assistant', content: null, ...message }, finish_reason: reason }] };
}

/**
 * An OpenAI-style model on loopback. It answers each agent step with the next item of `script`, and records the
 * `requests`. `observer` has the same two for the observer's calls. An item is a reply, or a function of the request
 * and the response. One that returns nothing has answered by itself.
 */
export async function startScriptedModel(otherwise = () => say('Done.')) {
  const model = {
    title: 'Plan review',
    otherwise,
    reset(script = [], observerScript = []) {
      const observer = { script: observerScript, requests: [], otherwise: say('learn: none') };
      return Object.assign(model, { script, requests: [], observer });
    },
  };
  model.reset();
  const server = createServer(async (request, response) => {
    if (!request.url.endsWith('/chat/completions')) return response.writeHead(404).end();
    const [body, { headers }] = [await json(request), request];
    // The request for a session's title has no tools, and races the first step.
    const side = isObserverRequest(body) ? model.observer : body.tools && model;
    side?.requests.push({ ...body, headers, sessionId: headers['x-deepseek-harness-session-id'] });
    const next = side ? (side.script.shift() ?? side.otherwise) : say(model.title);
    const reply = typeof next === 'function' ? await next(body, response) : next;
    if (reply?.status)
      response.writeHead(reply.status, reply.headers).end(JSON.stringify({ error: { message: reply.message } }));
    else if (reply && !body.stream) response.end(JSON.stringify(completionOf(reply)));
    else if (reply) response.writeHead(200, { 'content-type': 'text/event-stream' }).end(eventsOf(reply));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}
