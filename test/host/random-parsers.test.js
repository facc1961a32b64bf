// The parsers of Markdown, reviews and observer replies have property tests in their own files.
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { planQuestionOf } from '../../adapters/dsh/client/plans/plan-question.ts';
import { LogReader } from '../../adapters/dsh/host/seams/log/reader.ts';
import { assemble, errorIn } from '../../adapters/chat/completion.ts';
import { eventsIn } from '../../adapters/standalone/observer/reply-stream.ts';
import { decodePlan } from '../../host/contract/plans/decode-plan.ts';
import { matches, parseQuery } from '../../host/contract/search/index.ts';
import { splitWords } from '../../host/contract/words.ts';
import { matchesOf } from '../../host/memory/likeness.ts';
import { maskSecrets } from '../../host/observer/secrets.ts';
import { candidatePaths } from '../../host/plans/plan-path.ts';
import { parseToolInput } from '../../host/requirements/tool-input.ts';
import { shownText } from '../../host/reviews/search/shown-text.ts';
import { isContinuation } from '../../host/sessions/continuation.ts';
import { Conversation } from '../../host/sessions/conversation.ts';
import { testHost } from '../support/host.js';
import { everything, fingerprint, PATCH, writeHome } from '../support/legacy-home.js';
import { mutationsOf, seeded, soupOf } from '../support/random-input.js';
import { suite } from '../support/suite.js';

const test = suite('random input to the parsers', { timeout: 180_000 });
const holds = (arbitrary, check, runs = 500) =>
  fc.assert(
    fc.asyncProperty(arbitrary, async (value) => void (await check(value))),
    { ...seeded(8, runs), includeErrorInReport: true },
  );

const prose = soupOf([
  ' ',
  '\n',
  '\r\n',
  '"',
  '“',
  '。',
  '.',
  'ok',
  'İ',
  'ß',
  'ﬁ',
  '继续',
  'Use pnpm',
  '😀',
  '\uD83D',
  '(',
  '\\',
  '*',
  'token=',
]);

test('splitting into words loses nothing, and the readers of prose accept any text', () =>
  holds(prose, async (text) => {
    assert.is(splitWords(text).join(''), text);
    assert.type(isContinuation(text), 'boolean');
    const [masked] = await maskSecrets([text]);
    assert.ok(masked === text || masked.includes('••••'));
    const [match] = await matchesOf([text], [{ id: 'm', text }], []);
    assert.ok(match === undefined || match.id === 'm');
  }));

test('a review is found by its own words', () =>
  holds(prose, (text) => {
    const shown = shownText(text);
    assert.type(parseQuery(text).length, 'number');
    assert.ok(matches(parseQuery(shown.replace(/["“”*`]/g, ' ')), shown));
  }));

test('any bytes are decoded, or refused with a code', () =>
  holds(
    fc.tuple(fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]), fc.uint8Array()),
    ([mark, bytes]) => {
      try {
        assert.not.match(decodePlan(Uint8Array.from([...mark, ...bytes]), 'plan.md'), /[\r\0]/);
      } catch (error) {
        assert.match(error.code, /^PLAN_(?:BINARY|WRONG_ENCODING)$/);
      }
    },
  ));

test('any question text gives a plan or none, and any path gives candidates', () =>
  holds(
    soupOf([
      'path: ',
      'path：',
      '\n',
      '`',
      '"',
      '<',
      '>',
      '[a](',
      ')',
      'file://',
      '%',
      '%zz',
      '~',
      'C:\\',
      '/',
      '..',
      'a.md',
    ]),
    (question) => {
      const options = [{ label: 'Accept plan' }, { label: question }];
      const claimed = planQuestionOf([{ id: 'q', header: '[plan-review]', question, options }], true);
      assert.ok(claimed === undefined || typeof claimed === 'object');
      assert.ok(candidatePaths(question, ['/work']).every((path) => typeof path === 'string'));
    },
  ));

test("the tool's input is accepted, or refused with MOOD_INVALID", () => {
  const requirements = { goal: 'Search', constraints: ['Keep the API'], questions: [] };
  return holds(mutationsOf({ action: 'record', expectedRevision: 0, sourceVersion: 'm', requirements }), (input) => {
    try {
      assert.match(parseToolInput(input).action, /^(?:read|record)$/);
    } catch (error) {
      assert.is(error.code, 'MOOD_INVALID');
    }
  });
});

test("whatever a model passes to a tool or gets back, the session's log can be read", () => {
  const questions = [{ id: 'q', question: 'Which?', header: 'Store', options: [{ label: 'A' }] }];
  const sample = {
    input: { questions, file_path: 'a.ts', command: 'view', code: 'x' },
    result: { answers: [{ id: 'q', selected: ['A'], custom: 'B' }] },
  };
  const names = fc.constantFrom(
    'ask_user_question',
    'write',
    'bash',
    'str_replace_editor',
    'run_code',
    'apply_patch',
    'constructor',
  );
  return holds(fc.tuple(names, mutationsOf(sample), fc.nat(200)), ([name, values, cut]) => {
    const [input, text] = [values?.input, values?.result].map((value) =>
      JSON.stringify(value ?? null).slice(0, cut * 3),
    );
    const events = [
      ['turn/start', { turn: 1 }],
      [
        'assistant/message',
        { message: { id: 'm', content: [{ type: 'tool-call', id: 'c', name, arguments: input }] } },
      ],
      ['tool/call', { callId: 'c', name, arguments: input }],
      ['tool/result', { message: { toolCallId: 'c', content: [{ type: 'text', text }] } }],
    ].map(([type, data], seq) => ({ type, data, seq, time: seq }));
    const [use] = Conversation.of(LogReader.ofStored({ header: {}, events })).turns[0].toolUses;
    assert.match(use.effect.kind, /^(?:none|command|unknown|files)$/);
  });
});

test('a stream of any events gives a reply, or an error of its own', () => {
  const call = { index: 0, id: 'c', function: { name: 'read', arguments: '{}' } };
  const chunk = {
    choices: [
      { delta: { content: 'learn: none', reasoning_content: 'hm', tool_calls: [call] }, finish_reason: 'stop' },
    ],
    usage: { prompt_tokens: 2, completion_tokens: 1, prompt_tokens_details: { cached_tokens: 1 } },
  };
  return holds(
    fc.array(
      fc.oneof(
        mutationsOf(chunk).map((each) => `data: ${JSON.stringify(each)}\n\n`),
        prose,
      ),
    ),
    async (pieces) => {
      assert.ok(pieces.every((piece) => ['string', 'undefined'].includes(typeof errorIn(piece.slice(6)))));
      const reply = await assemble(eventsIn(pieces)).catch((error) =>
        assert.not.ok(error instanceof TypeError || error instanceof RangeError, error),
      );
      if (reply) assert.ok(typeof reply.text === 'string' && Object.values(reply.tokens ?? {}).every(Number.isFinite));
    },
  );
});

test('any one spoiled file of a replaced plugin is left as it is, and holds back no other', async () => {
  const good = everything();
  const spoiled = Object.entries(good).flatMap(([name, content]) =>
    name.endsWith('.json')
      ? fc.tuple(
          fc.constant(name),
          mutationsOf(content).map((value) => JSON.stringify(value) ?? ''),
        )
      : [],
  );
  const patch = fc.tuple(
    fc.constant('profiles/old/cordis.patch.yml'),
    soupOf(['\n', '  ', '- ', ': ', '&a ', '*a', '!!js ', '{', '[', '---']).map((text) => PATCH + text),
  );
  const importOf = async (files) => {
    const home = writeHome(files);
    const before = fingerprint(home);
    const rig = testHost({ importFrom: home, print: { browser: false } });
    assert.is((await rig.get('/dsh-thinking-review/reviews')).status, 200);
    for (const route of ['observer/overview', 'observer/notes', 'requirements', 'clarify'])
      assert.is((await rig.get(route, { sessionId: 'session-rota' })).status, 200);
    const { imports } = await rig.get('imports');
    await rig.host.close();
    assert.equal([rig.host.status().problems, fingerprint(home)], [[], before]);
    return imports;
  };
  const whole = await importOf(good);
  await holds(
    fc.oneof(...spoiled, patch),
    async ([name, content]) => {
      const others = (imports) => imports.filter(({ from }) => from !== name);
      assert.equal(others(await importOf({ ...good, [name]: content })), others(whole));
    },
    40,
  );
});

test.run();
