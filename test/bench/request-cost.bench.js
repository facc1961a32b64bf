import { Dsh } from '../support/dsh.js';
import { firstRequestSize } from '../support/request-cost.js';
import { startScriptedModel } from '../support/scripted-model.js';

const count = (number) => number.toLocaleString('en-US');

function costRow(work, [size, baseline], { against, limit }) {
  const added = size - baseline;
  return {
    work,
    kit: `${count(added)} more`,
    baseline: `${count(baseline)} (${against})`,
    ratio: `${(size / baseline).toFixed(2)}x`,
    budget: `at most ${count(limit)} more`,
    isMet: added <= limit,
  };
}

export default async function* () {
  const model = await startScriptedModel();
  const dsh = new Dsh(model.url);
  try {
    await dsh.start();
    const plain = await firstRequestSize(dsh, model);
    await dsh.stop();
    await dsh.addPlugin().start();
    const byDefault = await firstRequestSize(dsh, model);
    const clarifying = await firstRequestSize(dsh, model, { isClarifying: true });
    yield costRow('Characters in a model request by default, tools included', [byDefault, plain], {
      against: 'without the kit',
      limit: 2800,
    });
    yield costRow('Characters in a model request with clarification on', [clarifying, byDefault], {
      against: 'the default',
      limit: 1700,
    });
  } finally {
    await dsh.stop();
    model.close();
  }
}
