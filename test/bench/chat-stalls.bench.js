import { fork } from 'node:child_process';
import { on } from 'node:events';
import { scratch } from '../support/paths.js';

const STORES = { memory: 'kept in memory', database: 'parsed anew at each read' };

/** Each store has a process of its own, so that a start is a real one and nothing else holds its event loop. */
export default async function* () {
  for (const [store, how] of Object.entries(STORES)) {
    const options = { store, dataDir: scratch(), folder: scratch() };
    const child = fork(new URL('support/timed-chat-child.js', import.meta.url), [JSON.stringify(options)], {
      execArgv: [],
    });
    for await (const [{ work, stall, stepTime }] of on(child, 'message', { close: ['close'] })) {
      const chat = `a chat of 10,000 messages, ${how}`;
      yield {
        work: `The host's longest stall: ${work}, in ${chat}`,
        kit: `${stall.toFixed(0)} ms`,
        budget: 'under 50 ms',
        isMet: stall < 50,
      };
      if (stepTime) yield { work: `A step or tool call in ${chat}`, kit: `${stepTime.toFixed(1)} ms` };
    }
    if (child.exitCode !== 0) throw new Error('The chat ended.');
  }
}
