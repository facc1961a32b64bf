// No browser: a feedback session needs none.
import * as assert from 'uvu/assert';
import { DraftBook } from '../../elements/feedback/draft-book.ts';
import { FeedbackSession } from '../../elements/feedback/session.ts';
import { SourceText } from '../../elements/markdown/compare/anchor.ts';
import { fingerprint } from '../../host/contract/text.ts';
import { commentOn } from '../support/feedback.js';
import { suite } from '../support/suite.js';

const test = suite('a feedback session');
const refOf = (path) => ({ path, side: 'after' });

/** A session on files, of which `unreadable` names those whose text cannot be had. */
function sessionOn(firstFiles) {
  const storage = { load: async () => [], save: async () => {}, subscribe: () => () => {} };
  const book = new DraftBook({ scope: 'session', storage, client: undefined, onChange() {} });
  const stored = new Map();
  const read = new Map();
  const rig = { delivered: [], focused: [], unreadable: [] };
  const subject = {
    kind: 'changes',
    draftHome: { address: { book, key: 'changes' }, isFound: true, loaded: Promise.resolve() },
    rounds: [],
    delivery: { deliver: async (parcel) => parcel.handOver() && rig.delivered.push(parcel) > 0 },
    textOf: (version) => read.get(version),
    async loadText(version) {
      if (rig.unreadable.includes(stored.get(version))) throw new Error('The file is too large.');
      read.set(version, new SourceText(stored.get(version)));
    },
  };
  const surface = { ready: Promise.resolve(), anchorPick: async () => surface.pick, clearPick() {}, reset() {} };
  const view = { requestUpdate() {}, focus: async (target) => void rig.focused.push(target), revealActiveCard() {} };
  const session = new FeedbackSession(subject, surface, view);
  Object.assign(rig, {
    session,
    subject,
    async show(files) {
      rig.files = files;
      for (const text of Object.values(files)) stored.set(fingerprint(text), text);
      const documents = Object.entries(files).map(([path, text]) => ({ ref: refOf(path), version: fingerprint(text) }));
      subject.version = { id: fingerprint(JSON.stringify(files)), documents };
      subject.loaded = Promise.resolve();
      await rig.settle();
    },
    async settle() {
      session.update();
      await session.placed;
      session.update();
    },
    async comment(path, words, text, kind = 'comment') {
      surface.pick = { anchor: commentOn(rig.files[path], words, '', { document: refOf(path) }).anchor, kinds: [kind] };
      surface.pick.editableText = '';
      await session.comment(kind);
      session.draft.type(session.draft.editing, text);
      await session.closeEditor('save');
    },
    /** Where each comment of the draft would be said to be. */
    places: async () =>
      (await session.currentFeedback()).comments.map(({ anchor, orphaned = false }) => [
        anchor.document.path,
        anchor.lines[0],
        anchor.quote,
        orphaned,
      ]),
  });
  return rig.show(firstFiles).then(() => rig);
}

test('a comment follows its passage within its own file, and never into another that has the same words', async () => {
  const code = 'setup();\nretry(request, limit);\n';
  const rig = await sessionOn({ 'a.ts': code, 'b.ts': code });
  await rig.comment('b.ts', 'retry(request, limit);', 'On b');
  await rig.comment('a.ts', 'retry(request, limit);', 'On a');
  await rig.show({ 'a.ts': 'setup();\n', 'b.ts': `import x;\n${code}` });
  assert.equal(await rig.places(), [
    ['a.ts', 2, 'retry(request, limit);', true],
    ['b.ts', 3, 'retry(request, limit);', false],
  ]);
});

test('a file that changed and cannot be read leaves its comment as it was made, until its text arrives', async () => {
  const rig = await sessionOn({ 'a.ts': 'retry(request, limit);\ndone();\n' });
  await rig.comment('a.ts', 'retry(request, limit);', 'Why?');
  const grown = 'import x;\nretry(request, limit);\ndone();\n';
  rig.unreadable = [grown];
  await rig.show({ 'a.ts': grown });
  assert.is(rig.session.comments[0].status, 'changed');
  assert.equal(await rig.places(), [['a.ts', 1, 'retry(request, limit);', true]]);

  rig.unreadable = [];
  await rig.subject.loadText(fingerprint(grown));
  assert.equal(await rig.places(), [['a.ts', 2, 'retry(request, limit);', false]]);
});

test('a quote that repeats on its line says which copy is meant', async () => {
  const rig = await sessionOn({ 'a.ts': 'add(limit, limit);\n' });
  await rig.comment('a.ts', 'limit', 'The first');
  assert.match(await rig.session.asMarkdown(), 'occurrence 1 of the quote');
});

test('focus goes to named targets', async () => {
  const { session, comment, focused } = await sessionOn({ 'a.ts': 'one two\n' });
  await comment('a.ts', 'two', 'Hm');
  const [{ id }] = session.draft.comments;
  await session.remove(id);
  await session.undo();
  assert.equal(focused, ['editor', 'surface', 'undo', { card: id }]);
});

test('a failed send keeps the draft and its id, an edit gives a new id, and words typed meanwhile stay', async () => {
  const { session, subject, comment } = await sessionOn({ 'a.ts': 'one two\n' });
  const ids = [];
  const deliverBy = (act) => {
    subject.delivery = { deliver: async (parcel) => parcel.handOver() && ids.push(parcel.id) && act() };
  };
  await comment('a.ts', 'two', 'Hm');
  deliverBy(() => assert.unreachable('No connection'));
  await session.send();
  await session.send();
  assert.equal([session.sender.failure.message, session.draft.comments.length], ['No connection', 1]);

  await comment('a.ts', 'one', 'And this');
  deliverBy(() => {
    session.draft.typeNote('An afterthought');
    return true;
  });
  await session.send();
  assert.equal([ids[1] === ids[0], ids[2] === ids[0]], [true, false]);
  assert.equal(
    [session.sender.failure, session.draft.feedback],
    [undefined, { comments: [], note: 'An afterthought' }],
  );
  assert.not(session.sender.isLocked);
});

test('a press sends nothing about a version that came on screen after it, and a second press nothing at all', async () => {
  const rig = await sessionOn({ 'a.ts': 'one two\n' });
  await rig.comment('a.ts', 'two', 'Hm');
  await Promise.all([rig.session.send(), rig.show({ 'a.ts': 'zero\none two\n' })]);
  assert.equal([rig.delivered.length, rig.session.draft.comments.length], [0, 1]);
  await Promise.all([rig.session.send(), rig.session.send()]);
  assert.is(rig.delivered.length, 1);
});

test.run();
