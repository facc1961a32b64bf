import * as v from 'valibot';
import { KitError, messageOf } from '../contract/errors.js';
import { decodeText, encodingOf, encodingProblem } from '../contract/text-encoding.js';
import type { Collection } from './collection.js';
import {
  objectsBeginningWith,
  readablePart,
  wholeItemsOf,
  withoutGarbledFields,
  withoutGarbledItems,
} from './salvage.js';

export interface Decoded<Data> {
  /** For a damaged record, what stands in for it. */
  data: Data | undefined;
  isDamaged: boolean;
}

const envelope = v.object({ version: v.pipe(v.number(), v.integer(), v.minValue(1)), data: v.optional(v.unknown()) });
type Envelope = v.InferOutput<typeof envelope>;

export function encodeRecord<Data>({ version }: Collection<Data>, data: Data): string {
  return `${JSON.stringify({ version, data })}\n`;
}

function wholeEnvelope(bytes: Uint8Array, file: string, text?: string): Envelope | undefined {
  try {
    return v.parse(envelope, JSON.parse(text ?? decodeText(bytes, file)));
  } catch {
    return undefined;
  }
}

/** What can be read of a file that is not a record. Without its version, the data must pass for the current one. */
function partialEnvelope<Data>({ version: current, onlyList }: Collection<Data>, bytes: Uint8Array): Envelope {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  const lenient = v.object({ ...envelope.entries, version: v.fallback(envelope.entries.version, current) });
  const { version, data } = v.parse(v.fallback(lenient, { version: current }), readablePart(text));
  if (!onlyList) return { version, data };

  const fields = v.parse(v.fallback(v.record(v.string(), v.unknown()), {}), data);
  const before = fields[onlyList.name];
  const found = objectsBeginningWith(onlyList.firstKey, text);
  // An editor may have put the keys in another order.
  const items = found.length === 0 && Array.isArray(before) ? before : found;
  return { version, data: { ...fields, [onlyList.name]: items } };
}

/** In a file that is valid text, U+FFFD is a character like any other. */
function salvagedEnvelope<Data>(collection: Collection<Data>, file: string, bytes: Uint8Array): Envelope {
  const { version, data } = partialEnvelope(collection, bytes);
  if (!encodingProblem(bytes, file)) return { version, data };
  const whole = withoutGarbledItems(data);
  // A record of lists has other text only to name its owner, and without that its whole items would go too.
  return { version, data: collection.salvage ? withoutGarbledFields(whole) : whole };
}

function failedMigration(file: string, cause: unknown): KitError {
  const message = `${file} could not be brought to this release's format, and was left as it is: ${messageOf(cause)}`;
  return new KitError('STORAGE_FAILED', message, { cause, params: { reason: 'not-migrated', file } });
}

function migrate<Data>(collection: Collection<Data>, file: string, { version, data }: Envelope): Data {
  if (version === collection.version) return data as Data;
  try {
    let upgraded = data;
    for (let from = version; from < collection.version; from++) {
      const step = collection.migrations?.[from];
      if (!step) throw new Error(`nothing reads version ${from}.`);
      upgraded = step.upgrade(upgraded);
    }
    return v.parse(collection.schema, upgraded);
  } catch (cause) {
    throw failedMigration(file, cause);
  }
}

/** The schema of the version that a record was written in. */
function schemaOf<Data>(collection: Collection<Data>, file: string, version: number): v.GenericSchema {
  if (version > collection.version) {
    const message = `${file} was written by a newer dsh-review-kit. Update the kit to use it.`;
    throw new KitError('STORAGE_NEWER_FORMAT', message, { params: { reason: 'newer-format', file } });
  }
  const schema = version === collection.version ? collection.schema : collection.migrations?.[version]?.schema;
  if (!schema) throw failedMigration(file, `nothing reads version ${version}.`);
  return schema;
}

/**
 * Reads a record of any version up to the collection's. Throws for a newer one, and when a migration fails.
 * `text` is that of the bytes, if the caller has it.
 */
export function decodeRecord<Data>(
  collection: Collection<Data>,
  file: string,
  bytes: Uint8Array,
  id: string | undefined,
  text?: string,
): Decoded<Data> {
  const whole = wholeEnvelope(bytes, file, text);
  const record = whole ?? salvagedEnvelope(collection, file, bytes);
  const { version } = record;
  const schema = schemaOf(collection, file, version);
  const parsed = whole && v.safeParse(schema, whole.data);
  if (parsed?.success) return { data: migrate(collection, file, { version, data: parsed.output }), isDamaged: false };
  if (collection.salvage) return { data: collection.salvage(whole?.data, id, record.data), isDamaged: true };

  const data = wholeItemsOf(schema, record.data);
  return { data: data === undefined ? undefined : migrate(collection, file, { version, data }), isDamaged: true };
}
