import fc from 'fast-check';

export const seeded = (seed, runs) => ({ seed, numRuns: Number(process.env.RUNS ?? runs) });

const AWKWARD = [
  ...[
    '',
    ' ',
    '\0',
    '\uD800',
    '__proto__',
    'constructor',
    '..',
    '../../x',
    'CON',
    'a'.repeat(300),
    '{{x}}',
    '中文',
    '😀',
  ],
  ...[0, -1, 1.5, 2 ** 53, 1e308, 8.64e15 + 1, true, null, [], {}, [[]], [null]],
];

export const awkwardValue = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...AWKWARD) },
  fc.string({ unit: 'binary' }),
  fc.jsonValue({ maxDepth: 2 }),
);

function pathsIn(value) {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [[], ...entries.flatMap(([key, inner]) => pathsIn(inner).map((path) => [key, ...path]))];
}

function withValue(tree, [key, ...rest], value) {
  if (key === undefined) return value;
  if (typeof tree !== 'object' || tree === null) return tree;
  return Object.assign(Array.isArray(tree) ? [...tree] : { ...tree }, { [key]: withValue(tree[key], rest, value) });
}

/** A good value with one or two parts replaced or removed. Wholly random input would never get past a schema. */
export function mutationsOf(sample) {
  const change = fc.tuple(fc.constantFrom(...pathsIn(sample)), fc.option(awkwardValue, { nil: undefined, freq: 8 }));
  return fc
    .array(change, { minLength: 1, maxLength: 2 })
    .map((changes) => changes.reduce((tree, [path, value]) => withValue(tree, path, value), sample));
}

/** Text made of pieces that mean something to a parser, with noise between them. */
export function soupOf(pieces) {
  const piece = fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: 'binary', maxLength: 5 }),
  );
  return fc.array(piece, { maxLength: 25, size: 'max' }).map((parts) => parts.join(''));
}
