import * as assert from 'uvu/assert';
import { versionOf } from '../../host/contract/change-review/index.ts';
import { compareLines } from '../../host/contract/change-review/lines.ts';
import { checkpointHost } from './checkpoint-host.js';

export const numbered = (count, edits = {}) =>
  Array.from({ length: count }, (_, index) => edits[index + 1] ?? `line ${index + 1}\n`).join('');

/** Gives a {@link checkpointHost} the calls that the review panel makes. */
export function reviewing(rig) {
  const sessionId = rig.session.id;
  const textOf = async (state) =>
    state.kind === 'file' ? (await rig.get('checkpoints/content', { sessionId, hash: state.hash })).content.text : '';
  async function changes(scope = 'session') {
    const reply = await rig.get('change-review/changes', { sessionId, scope });
    assert.ok(reply.ok, reply.error?.message);
    return reply;
  }
  async function file(path, scope) {
    const found = (await changes(scope)).files.find((each) => each.path === path);
    const texts = { oldText: await textOf(found.before), newText: await textOf(found.after) };
    return { ...found, ...texts };
  }
  return {
    ...rig,
    changes,
    file,
    summary: () => rig.get('change-review', { sessionId }),
    listed: async (scope) =>
      (await changes(scope)).files.map(
        ({ status, formerPath, path, added, removed }) =>
          `${status} ${formerPath ? `${formerPath} > ` : ''}${path} +${added} -${removed}`,
      ),
    /** The whole file, or the hunk with this index. */
    async revert(path, { scope = 'session', hunk } = {}) {
      const shown = await file(path, scope);
      const hunks = hunk === undefined ? undefined : [compareLines(shown.oldText, shown.newText).ranges[hunk]];
      return rig.post('change-review/revert', { sessionId, scope, path, version: versionOf(shown), hunks });
    },
  };
}

/** A test with a host whose project holds `files`. */
export const withReview = (files, run) => async () => {
  const rig = reviewing(checkpointHost({ files }));
  try {
    await run(rig);
    assert.equal(rig.host.status().problems, []);
  } finally {
    await rig.close();
  }
};
