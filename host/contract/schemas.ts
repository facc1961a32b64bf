// Pieces that the features' schemas share. A page imports only types from a file that uses valibot.
import * as v from 'valibot';

export const identifier = v.pipe(
  v.string(),
  v.nonEmpty('must not be empty'),
  v.maxLength(256, 'is over 256 characters'),
);

export const wholeNumber = v.pipe(
  v.number(),
  v.safeInteger('must be a whole number'),
  v.minValue(0, 'must not be negative'),
);

export function wholeIn([least, greatest]: readonly [number, number]): v.GenericSchema<number> {
  return v.pipe(
    v.number(),
    v.check(
      (value) => Number.isInteger(value) && value >= least && value <= greatest,
      `must be a whole number from ${least} to ${greatest}`,
    ),
  );
}

export const noInput = v.object({});
export const sessionQuery = v.object({ sessionId: identifier });
