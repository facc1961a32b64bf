import { lstatSync, mkdirSync } from 'node:fs';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { closeRestoreHosts, restoreHost, ticked } from '../support/restores.js';
import { suite } from '../support/suite.js';

const test = suite('restores of random trees', { timeout: 600_000 });
test.afterEach(closeRestoreHosts);

const numRuns = Number(process.env.RUNS ?? 30);

const path = fc.array(fc.constantFrom('a', 'A', 'é \udcff'), { minLength: 1, maxLength: 3 });
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ path, bytes: fc.uint8Array({ maxLength: 1, max: 2 }) }) },
  fc.record({ path, target: fc.constantFrom('a', '..', 'nowhere') }),
  fc.record({ path, isFolder: fc.constant(true) }),
  fc.record({ path, mode: fc.constantFrom(0o700, 0o755, 0o775) }),
  { weight: 2, arbitrary: fc.record({ path, isRemoval: fc.constant(true) }) },
);
const edits = (maxLength) => fc.array(edit, { maxLength, size: 'max' });
const rounds = (byPerson) => fc.array(fc.record({ agent: edits(6), person: byPerson }), { minLength: 1, maxLength: 4 });

/** Makes an edit whatever is in the way, and never through a link. */
function make({ at, write, remove, link, chmod }, { path: names, bytes, target, isFolder, mode }) {
  const paths = names.map((_, index) => names.slice(0, index + 1).join('/'));
  const last = paths.pop();
  const statsOf = (each) => lstatSync(at(each), { throwIfNoEntry: false });
  const clear = (each) => statsOf(each) && remove(each);
  for (const folder of paths) {
    if (statsOf(folder)?.isDirectory()) continue;
    clear(folder);
    mkdirSync(at(folder));
  }
  if (mode) return statsOf(last)?.isSymbolicLink() === false && chmod(last, mode);
  clear(last);
  if (bytes) write({ [last]: bytes });
  if (target) link(last, target);
  if (isFolder) mkdirSync(at(last));
}

const makeAll = (hands, list) => list.forEach((each) => make(hands, each));
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const differing = (one, other) => Object.keys({ ...one, ...other }).filter((key) => !isSame(one[key], other[key]));

/** Plays the rounds in a new session over an emptied folder. Resolves to the trees before and after each turn. */
async function play(rig, start, played) {
  const session = rig.open();
  rig.person.remove(...Object.keys(rig.tree()).filter((each) => !each.includes('/')));
  makeAll(rig.person, start);
  const turns = [];
  for (const { agent, person } of played) {
    const before = rig.tree();
    await rig.work((hands) => makeAll(hands, agent), session);
    turns.push({ before, after: rig.tree() });
    makeAll(rig.person, person);
  }
  return { session, turns };
}

test('random turns are restored exactly, to one turn and then further back, and undone exactly', async () => {
  const rig = restoreHost();
  const property = fc.asyncProperty(edits(8), rounds(edits(0)), fc.nat(), fc.nat(), async (start, played, ...picks) => {
    const { session, turns } = await play(rig, start, played);
    const undos = [];
    for (const index of picks
      .map((pick) => pick % turns.length)
      .sort()
      .reverse()) {
      const tree = rig.tree();
      undos.unshift({ tree, receipt: await rig.restore(rig.before(index + 1, session)) });
      assert.equal(rig.tree(), turns[index].before);
    }
    for (const { tree, receipt } of undos) {
      await rig.undo(receipt);
      assert.equal(rig.tree(), tree);
    }
  });
  await fc.assert(property, { includeErrorInReport: true, seed: 13, numRuns, endOnFailure: true });
});

test("the person's random edits are kept by default, and any choice is undone exactly", async () => {
  const rig = restoreHost();
  const ticks = fc.infiniteStream(fc.boolean());
  const property = fc.asyncProperty(edits(8), rounds(edits(2)), ticks, async (start, played, isTicked) => {
    const { session, turns } = await play(rig, start, played);
    const now = rig.tree();
    const wanted = new Map();
    for (const { before, after } of turns) {
      for (const each of differing(before, after)) if (!wanted.has(each)) wanted.set(each, before[each]);
    }

    for (const isDefault of [true, false]) {
      const shown = await rig.before(1, session);
      const listed = shown.items.map((item) => item.path);
      assert.equal(listed.toSorted(), [...wanted.keys()].filter((each) => !isSame(now[each], wanted.get(each))).sort());
      const possible = shown.items.filter(({ obstacle }) => !obstacle).map((item) => item.path);
      const chosen = isDefault ? ticked(shown) : possible.filter(() => isTicked.next().value);
      const receipt = await rig.restore(shown, chosen);
      const restored = rig.tree();
      const touched = differing(now, restored);
      assert.equal(touched.toSorted(), [...receipt.written, ...receipt.removed].sort());
      assert.equal(
        receipt.kept,
        listed.filter((each) => !touched.includes(each)),
      );
      for (const each of touched) {
        if (chosen.includes(each)) assert.equal(restored[each], wanted.get(each));
        else assert.equal([now[each], restored[each].kind], [undefined, 'folder']);
      }
      if (isDefault) {
        assert.equal(
          chosen.filter((each) => !touched.includes(each)),
          [],
        );
        for (const each of chosen) assert.ok(isAgentsAlone(turns, now, each), `${each} was changed by the person`);
      }
      await rig.undo(receipt);
      assert.equal(rig.tree(), now);
    }
  });
  await fc.assert(property, { includeErrorInReport: true, seed: 14, numRuns, endOnFailure: true });
});

/** Whether a path stayed as each of the agent's changes left it, until the next. */
function isAgentsAlone(turns, now, each) {
  const steps = turns.filter(({ before, after }) => !isSame(before[each], after[each]));
  return steps.every(({ after }, index) => isSame(after[each], (steps[index + 1]?.before ?? now)[each]));
}

test('random branches each have their own files, in any order of visits', async () => {
  const rig = restoreHost();
  const action = fc.record({ to: fc.nat(), turn: fc.option(fc.nat(), { freq: 2 }), work: edits(4) });
  const property = fc.asyncProperty(
    edits(6),
    fc.array(action, { maxLength: 6, size: 'max' }),
    async (start, actions) => {
      const { session } = await play(rig, start, [{ agent: [], person: [] }]);
      /** `trees` are those after each of its turns. */
      const branches = [{ session, trees: [rig.tree()] }];
      let [current] = branches;
      const visit = async (branch) => {
        if (branch !== current) await rig.restore(rig.arriving(branch.session, current.session));
        assert.equal(rig.tree(), branch.trees.at(-1));
        current = branch;
      };
      for (const { to, turn, work } of actions) {
        await visit(branches[to % branches.length]);
        if (turn !== null && current.trees.length > 1) {
          const trees = current.trees.slice(0, 1 + (turn % (current.trees.length - 1)));
          current = { session: await rig.retry(trees.length + 1, current.session), trees };
          branches.push(current);
          assert.equal(rig.tree(), trees.at(-1));
        }
        await rig.work((hands) => makeAll(hands, work), current.session);
        current.trees.push(rig.tree());
      }
      for (const branch of branches) await visit(branch);
    },
  );
  await fc.assert(property, {
    includeErrorInReport: true,
    seed: 15,
    numRuns: Math.ceil(numRuns / 2),
    endOnFailure: true,
  });
});

test.run();
