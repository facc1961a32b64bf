import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { branchPoints } from '../../host/branches/family.ts';
import { branchTitle } from '../../host/branches/wording.ts';
import { isContinuation } from '../../host/sessions/continuation.ts';
import { Conversation } from '../../host/sessions/conversation.ts';
import { suite } from '../support/suite.js';

const test = suite('conversations and their branches');

test('a plain continuation is told from a new request', () => {
  const original =
    'ok,OKAY,thanks,go  on,Continue.,you decide,use your judgment,好,好的！,嗯嗯嗯嗯嗯嗯嗯嗯嗯嗯嗯嗯嗯嗯,行,收到,谢谢,继续。,接着,接着做,接着写,接着改,你决定,都行,无所谓,看着办,按你的建议来,按你的建议做,按你的建议来做';
  const added = [
    'yes',
    'Yes, please!',
    'please continue',
    'thank you',
    'ok, go ahead',
    '继续吧',
    '好的，请继续',
    ' continue\n',
  ];
  const requests = [
    '',
    'no',
    'stop',
    'continue with the tests',
    'ok?',
    'yes but use pnpm',
    'okra',
    'yesterday',
    '继续写测试',
    '不行',
    '好像不对',
    'ok '.repeat(100),
  ];
  assert.equal(
    [...original.split(','), ...added].filter((text) => !isContinuation(text)),
    [],
  );
  assert.equal(requests.filter(isContinuation), []);
});

test('a growing log is read once, however often it is asked for', () => {
  let reads = 0;
  const log = { isChildAgent: false, entries: [] };
  for (let turn = 1; turn <= 2000; turn++) {
    const message = { id: `m${turn}`, author: 'person', text: 'do it all', images: [], attachments: [] };
    log.entries.push({ type: 'turn-start', turn, seq: turn * 2, time: 0 });
    log.entries.push(
      Object.defineProperty({ type: 'message', seq: turn * 2 + 1, time: 0 }, 'message', {
        get: () => (reads++, message),
      }),
    );
    assert.is(Conversation.of(log).turnOf(`m${turn}`).number, turn);
  }
  assert.ok(reads <= 2 * 2000, `${reads} reads`);
});

test('titles count up across a family and keep their number within 80 bytes', () => {
  assert.equal(
    [
      branchTitle('Budget (2024)', false, 1),
      branchTitle('Budget (2024) (1)', true, 2),
      branchTitle('预算（1）', true, 3),
    ],
    ['Budget (2024) (1)', 'Budget (2024) (2)', '预算 (3)'],
  );
  assert.is(branchTitle('长'.repeat(40), false, 12), `${'长'.repeat(25)} (12)`);
});

test('a version whose session was deleted is shown by its own later branch', () => {
  const family = {
    rootId: 'r',
    branches: [
      { id: 'a', parentId: 'r', turn: 2 },
      { id: 'b', parentId: 'a', turn: 3 },
    ],
  };
  assert.equal(branchPoints(family, 'r', new Set(['r', 'b'])), [{ turn: 2, sessions: ['r', 'b'] }]);
  assert.equal(branchPoints(family, 'r', new Set(['r'])), []);
});

test('a pager lists each living version of a turn once, and no session with another history', () => {
  const TURNS = 5;
  const steps = fc.array(
    fc.record({ parent: fc.nat(), turn: fc.integer({ min: 1, max: TURNS }), isDeleted: fc.boolean() }),
    { maxLength: 10 },
  );
  const property = fc.property(steps, fc.nat(), (made, pick) => {
    // The model: each session is the list of who wrote each of its turns.
    const histories = { s0: Array(TURNS).fill('s0') };
    const existing = new Set(['s0']);
    const branches = made.map(({ parent, turn, isDeleted }, index) => {
      const [id, parentId] = [`s${index + 1}`, `s${parent % (index + 1)}`];
      histories[id] = histories[parentId].map((author, at) => (at + 1 < turn ? author : id));
      if (!isDeleted) existing.add(id);
      return { id, parentId, turn };
    });
    const viewed = [...existing][pick % existing.size];
    const points = branchPoints({ rootId: 's0', branches }, viewed, existing);
    for (let turn = 1; turn <= TURNS; turn++) {
      const before = (id) => histories[id].slice(0, turn - 1).join();
      const versions = new Set(
        [...existing].filter((id) => before(id) === before(viewed)).map((id) => histories[id][turn - 1]),
      );
      const listed = points.find((point) => point.turn === turn)?.sessions ?? [viewed];
      assert.equal(listed.map((id) => histories[id][turn - 1]).sort(), [...versions].sort());
      assert.ok(listed.includes(viewed) && listed.every((id) => existing.has(id) && before(id) === before(viewed)));
    }
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.RUNS ?? 300) });
});

test.run();
