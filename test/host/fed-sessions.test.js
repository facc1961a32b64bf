import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { materialOf, transcriptOf } from '../../host/observer/material.ts';
import { Conversation } from '../../host/sessions/conversation.ts';
import { suite } from '../support/suite.js';

const test = suite('a session that is fed without end');

const FEEDS = {
  'turn after turn': (step) => ({ turn: step, text: `Step ${step}. ${'Words. '.repeat(step % 300)}` }),
  'in one turn': (step) => ({ turn: 1, text: `Step ${step}. ${'Words. '.repeat(100)}` }),
  'turns that say nothing': (step) => ({ turn: step, text: step < 3 ? 'Early words' : '' }),
};

for (const [name, feedAt] of Object.entries(FEEDS)) {
  test(`${name}: it keeps a bounded end, and the observer reads the same as from the whole`, () => {
    const sessions = new FedSessions();
    const said = [];
    for (let step = 1; step <= 6000; step++) {
      const { turn, text } = feedAt(step);
      sessions.enter('session', turn, '/work');
      sessions[step % 2 ? 'addMessage' : 'addReply']('session', text);
      if (text) said.push({ speaker: step % 2 ? 'User' : 'Agent', text });
      if (step % 250 !== 0) continue;
      const log = sessions.port.loaded('session');
      const material = materialOf(undefined, Conversation.of(log).turns);
      assert.equal([material.unsent, material.turn, log.project], [transcriptOf(said), turn, '/work']);
      assert.ok(JSON.stringify(log.entries).length < 400_000);
    }
  });
}

test.run();
