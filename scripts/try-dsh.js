// `npm run dsh`: real DSH with the kit in a scratch home. The model is scripted unless DEEPSEEK_API_KEY is set.
import { Dsh } from '../test/support/dsh.js';
import { startScriptedModel } from '../test/support/scripted-model.js';
import { setUpTour, tourReply } from './tour/agent.js';

const TOUR = `The model is scripted. To see the whole loop:
  1. Send any message, or "/plan anything", to get a plan to review.
  2. Accept it. The agent changes the project's files.
  3. Press "Review changes", comment on a line, and send the feedback. A second turn follows.
  4. Revert a hunk, or press Retry to restore the files and redo from the approval. Then press "Undo restore".`;

const model = process.env.DEEPSEEK_API_KEY ? undefined : await startScriptedModel((request) => tourReply(dsh, request));
const dsh = new Dsh(model?.url);
setUpTour(dsh);
// One Ctrl+C arrives several times, through npm and tsx. An unhandled repeat would skip the clean-up.
let stopping;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => (stopping ??= dsh.stop().then(() => process.exit())));
await dsh.addPlugin().start();
console.log(`DSH with dsh-review-kit: ${dsh.url}`);
console.log(`Its workspace: ${dsh.workspace}`);
console.log(model ? TOUR : 'The model is real: ask it for a plan.');
console.log('Ctrl+C stops DSH and removes its scratch home and workspace.');
