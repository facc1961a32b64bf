// DSH 0.2's two pending questions, from packages/client/ui-user-questions/src/client/contract/slots.ts
// at eb0a43c (early) and 1018cdd (late). Their private fields throw if a method is called detached.

const kindOf = ([question]) => (question.intent?.kind === 'plan-review' ? 'plan-review' : 'question');

function assertAnswers(questions, { answers }) {
  const labels = questions[0].options?.map(({ label }) => label) ?? [];
  const isValid = ({ id, selected, custom }) =>
    id === questions[0].id &&
    selected.every((label) => labels.includes(label)) &&
    (custom === undefined || (custom.trim() !== '' && selected.length === 0));
  if (answers.length !== 1 || !answers.every(isValid)) throw new Error('BAD_ANSWER');
}

let asked = 0;

export class EarlyQuestion {
  #channel;
  #settled = false;

  constructor(sessionId, questions, channel) {
    // The key is a counter that restarts with the page.
    Object.assign(this, { sessionId, questions, kind: kindOf(questions), key: `question:${++asked}` });
    this.#channel = channel;
  }

  async #finish(reply) {
    if (this.#settled) throw new Error(`pending question ${this.key} is already settled`);
    this.#settled = true;
    this.#channel.settle(reply);
  }

  async answer(reply) {
    assertAnswers(this.questions, reply);
    return this.#finish(reply);
  }

  cancel() {
    return this.#finish(undefined);
  }
}

export class LateQuestion {
  #channel;
  #route;
  #clock;

  constructor(sessionId, questions, channel, { callId, review, timeoutMs, route = 'waterfall' }) {
    const key = callId ? `question:${sessionId}:${callId}` : `question:${crypto.randomUUID()}:1`;
    Object.assign(this, {
      sessionId,
      questions,
      callId,
      review,
      key,
      kind: kindOf(questions),
      dismissal: callId ? 'hide' : 'cancel',
    });
    [this.#channel, this.#route] = [channel, route];
    if (timeoutMs) this.#clock = setTimeout(() => channel.timeOut(), timeoutMs);
  }

  getSnapshot() {
    return { state: this.#route === 'rpc' ? 'continued' : 'open', channel: this.#route };
  }

  takeTime() {
    clearTimeout(this.#clock);
  }

  async answer(reply) {
    if (this.#route === 'none') throw new Error('no channel accepts an answer yet');
    assertAnswers(this.questions, reply);
    if (this.#route === 'rpc') await this.#channel.answerLate(reply);
    else this.#channel.settle(reply);
  }

  async dismiss() {
    if (this.dismissal === 'hide') this.#channel.hide();
    else this.#channel.settle(undefined);
  }
}
