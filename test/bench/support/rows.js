function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median of each measure. They take turns, and turns at going first, so that a busy spell hits all alike.
 * Each is told the number of the sample.
 */
export async function interleave(count, ...measures) {
  const series = measures.map((measure) => ({ measure, samples: [] }));
  for (let turn = 0; turn < Number(process.env.SAMPLES ?? count); turn++) {
    for (const { measure, samples } of turn % 2 ? series.toReversed() : series) samples.push(await measure(turn));
  }
  return series.map(({ samples }) => median(samples));
}

function duration(milliseconds) {
  return `${milliseconds.toLocaleString('en-US', { maximumFractionDigits: milliseconds < 10 ? 1 : 0 })} ms`;
}

function timedRow(work, [kit, baseline], against) {
  return { work, kit: duration(kit), baseline: `${duration(baseline)} (${against})` };
}

/** The kit must beat the baseline `times` over. Without `times` the row only reports. */
export function gainRow(work, [kit, baseline], { against, times, word }) {
  const gain = baseline / kit;
  return {
    ...timedRow(work, [kit, baseline], against),
    ratio: `${gain.toFixed(gain < 10 ? 2 : 1)}x ${word}`,
    ...(times && { budget: `at least ${times}x`, isMet: gain >= times }),
  };
}

/** The larger load may cost at most `times` the smaller. */
export function growthRow(work, [large, small], { against, times }) {
  const growth = large / small;
  return {
    ...timedRow(work, [large, small], against),
    ratio: `${growth.toFixed(growth < 10 ? 2 : 1)}x`,
    budget: `at most ${times}x`,
    isMet: growth <= times,
  };
}

export function sizeRow(work, bytes, kilobytes) {
  return {
    work,
    kit: `${(bytes / 1000).toFixed(1)} KB`,
    budget: `at most ${kilobytes} KB`,
    isMet: bytes <= kilobytes * 1000,
  };
}
