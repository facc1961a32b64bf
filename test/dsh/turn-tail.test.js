import { createElement as h } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import * as assert from 'uvu/assert';
import { Slots } from '../../adapters/dsh/client/seams/slots.ts';
import { addToTurnTail, TURN_TAIL } from '../../adapters/dsh/client/seams/turn-tail.ts';
import { createSlots } from '../support/doubles/slots.js';
import { suite } from '../support/suite.js';

const test = suite("the kit's rows at a turn's end, beside those of other plugins");

function start(kind) {
  const double = createSlots({ [TURN_TAIL]: kind }, 'early', () => {});
  const slots = new Slots({ get: () => double.service, effect: (run) => run() }, new Set([TURN_TAIL]), () => {});
  return {
    slots,
    count: double.count,
    add: (name) => addToTurnTail(slots, name, ({ sessionId, turn }) => `[${name} ${sessionId}${turn.turn}]`),
    /** Another plugin's entry, which in a chain matches the given turns. */
    addOther(name, turns, options) {
      const select = ({ turn }) => (turns.includes(turn.turn) ? name : null);
      const Entry = ({ matched = name, t, renderSlot }) => `[${matched}${t ? ' t' : ''}${renderSlot ? ' slot' : ''}]`;
      return double.service.register(
        { name: TURN_TAIL, id: name, ...(kind === 'chain' && { select }), ...options },
        Entry,
      );
    },
    async textOf(turn) {
      await new Promise(setImmediate);
      const tail = double.render(TURN_TAIL, { sessionId: 's' }, { turn: { turn } });
      return renderToStaticMarkup(h('p', null, tail)).replace(/<[^>]*>/g, '');
    },
  };
}

test('in a chain the entry that would have shown still does, with its own props, and the rows follow in order', async () => {
  const { add, addOther, textOf, slots } = start('chain');
  addOther('produced', [1, 2], { locale: 'files' });
  add('retry');
  add('changes');
  const removeEager = addOther('eager', [2], { priority: -10 });
  addOther('last', [1, 3], { priority: 5000 });
  const rows = (turn) => `[changes s${turn}][retry s${turn}]`;
  assert.equal(await Promise.all([1, 2, 3, 4].map(textOf)), [
    `[produced t]${rows(1)}`,
    `[eager]${rows(2)}`,
    `[last]${rows(3)}`,
    rows(4),
  ]);
  removeEager();
  assert.equal([await textOf(2), [...slots.failures]], [`[produced t]${rows(2)}`, []]);
});

test('an entry that only DSH can render keeps its turns', async () => {
  const { add, addOther, textOf } = start('chain');
  addOther('owner', [1], { children: {} });
  addOther('later', [1, 2], { priority: 1 });
  add('changes');
  assert.equal(await Promise.all([1, 2].map(textOf)), ['[owner slot]', '[later][changes s2]']);
});

for (const kind of ['chain', 'list']) {
  test(`in a ${kind} each row can be taken away, and the last leaves nothing behind`, async () => {
    const { add, addOther, textOf, count } = start(kind);
    addOther('produced', [1]);
    const [removeChanges, removeRetry] = [add('changes'), add('retry')];
    assert.is(await textOf(1), '[produced][changes s1][retry s1]');
    removeChanges();
    assert.is(await textOf(1), '[produced][retry s1]');
    removeRetry();
    assert.equal([await textOf(1), count()], ['[produced]', 1]);
  });
}

test.run();
