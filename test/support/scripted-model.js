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
export const fail = () => ({ status: 400 });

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

/**
 * An OpenAI-style model on loopback. It answers each agent step with the next item of `script`
 * (a reply, or a function of the request), and records the requests.
 */
export async function startScriptedModel(otherwise = () => say('Done.')) {
  const model = { script: [], requests: [], title: 'Plan review' };
  const server = createServer(async (request, response) => {
    if (!request.url.endsWith('/chat/completions')) return response.writeHead(404).end();
    const body = await json(request);
    // The request for a session's title has no tools, and races the first step.
    if (body.tools) model.requests.push({ ...body, sessionId: request.headers['x-deepseek-harness-session-id'] });
    const next = body.tools ? (model.script.shift() ?? otherwise) : say(model.title);
    const delta = typeof next === 'function' ? await next(body) : next;
    if (delta.status) return response.writeHead(delta.status).end('{"error":{"message":"Scripted failure"}}');
    const chunks = [
      { choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
      {
        choices: [{ index: 0, delta: {}, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' }],
        usage: { prompt_tokens: 10, completion_tokens: 5 },
      },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}
