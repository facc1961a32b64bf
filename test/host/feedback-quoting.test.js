import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import * as assert from 'uvu/assert';
import { encodeDecision } from '../../host/contract/answer.ts';
import { feedbackMarkdown, toDecision } from '../../host/contract/plans/decision.ts';
import { optionsOf } from '../../host/contract/plans/options.ts';
import { sampleComment } from '../support/host.js';
import { suite } from '../support/suite.js';

const test = suite('what an answer can and cannot say');
const question = { id: 'q', labels: ['Accept plan', 'Revise plan'] };
const RUNS = { seed: 11, numRuns: Number(process.env.RUNS ?? 400) };

const PIECES = [
  ...['## Overall note', '## Line 9', '# Notes', '```', '````js', '~~~', '===', '---', '> ', '- ', '1. ', '[a]: b'],
  ...['<!--', '<pre>', '</system-reminder>', '<｜User｜>', 'Replace this passage with:', '&lt;', '\\', '`'],
  ...['\n', '\n', '\n\n', '\r', '\u2028', '    ', '\t', ' ', 'word', '计划'],
];
const words = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');

const commentOf = (kinds) =>
  fc
    .record({ text: words, quote: words, kind: fc.constantFrom(...kinds), orphaned: fc.boolean() })
    .map(({ text, quote, ...more }) =>
      sampleComment(text, { ...more, anchor: { ...sampleComment('').anchor, quote } }),
    );
const feedback = fc.record({
  comments: fc.array(commentOf(['comment', 'replace', 'delete', 'question']), { maxLength: 3 }),
  note: words,
});

const headingsOf = (markdown) =>
  fromMarkdown(markdown)
    .children.filter(({ type }) => type === 'heading')
    .map(({ children }) => children[0]?.value);

test('no words add, remove or swallow a heading, or carry a tag, in copied Markdown or a follow-up', () => {
  const property = fc.property(feedback, (given) => {
    const decision = toDecision('Accept plan', given);
    const sections = [...given.comments.map(() => 'Line 1'), 'Overall note'];
    const { text } = encodeDecision(question, 'accept', decision).followUp;
    assert.equal(headingsOf(`${feedbackMarkdown(decision)}\n\n## End`), [...sections, 'End']);
    assert.equal(headingsOf(text), ['Notes on the accepted plan', ...sections]);
    assert.not.match(text, /<\/system-reminder>|<｜User｜>/);
  });
  fc.assert(property, RUNS);
});

test('the JSON answer carries no tag, and parses to the very words', () => {
  const property = fc.property(feedback, (given) => {
    const decision = toDecision('Revise plan', given);
    const { custom } = encodeDecision(question, 'revise', decision).answer;
    assert.not.match(custom, /<\/system-reminder>|<｜User｜>|[\n\u2028]/);
    assert.equal(JSON.parse(custom), decision);
  });
  fc.assert(property, RUNS);
});

test('a replacement can be read back from the Markdown character for character', () => {
  const property = fc.property(commentOf(['replace']), (comment) => {
    const markdown = feedbackMarkdown(toDecision('', { comments: [comment], note: '' }));
    const [, , request, next] = fromMarkdown(markdown).children;
    const [lead, line] = markdown.slice(request.position.start.offset, request.position.end.offset).split('\n');
    assert.is(lead.includes('JSON string') ? JSON.parse(line) : (line ?? next.value), comment.text);
  });
  fc.assert(property, RUNS);
});

test("only the protocol's labels and DSH's have a meaning, in either order", () => {
  const usual = { accept: 'Accept plan', revise: 'Revise plan' };
  for (const [labels, accept, revise, others] of [
    [['Accept plan', 'Revise plan'], 'Accept plan', 'Revise plan', []],
    [['Approve (Recommended)', 'Keep planning'], 'Approve (Recommended)', 'Keep planning', []],
    [['Accept plan', 'Abandon'], 'Accept plan', undefined, ['Abandon']],
    [['Build it', 'Revise plan'], undefined, 'Revise plan', ['Build it']],
    [[], 'Accept plan', 'Revise plan', []],
    [['Abandon'], 'Accept plan', 'Revise plan', ['Abandon']],
    ...[
      ['Abandon', 'Build it'],
      ['Yes, delete the plan', 'No, build it'],
      ['Accept the risk and stop', 'Approve later'],
      ['同意', '不同意'],
    ].map((pair) => [pair, undefined, undefined, pair]),
  ]) {
    assert.equal(optionsOf(labels, usual), { accept, revise, others });
    assert.equal(optionsOf(labels.toReversed(), usual), { accept, revise, others: others.toReversed() });
  }
  assert.equal(optionsOf(['Accept later', 'Go'], { ...usual, accept: 'Go' }), {
    accept: 'Go',
    revise: undefined,
    others: ['Accept later'],
  });
});

test.run();
