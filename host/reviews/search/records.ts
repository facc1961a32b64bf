/* It mends nothing and reports nothing: that is for the host's own thread, when it meets the file. */
import { readFileSync } from 'node:fs';
import type { Review } from '../../contract/reviews/index.js';
import { REVISIONS } from '../../feedback/revision-record.js';
import type { Collection } from '../../storage/collection.js';
import { decodeRecord } from '../../storage/record-format.js';
import { REVIEWS } from '../review-record.js';

function readRecord<Data>(collection: Collection<Data>, file: string): Data | undefined {
  try {
    return decodeRecord(collection, file, readFileSync(file), undefined).data;
  } catch {
    return undefined;
  }
}

export function readReview(file: string): Review | undefined {
  return readRecord(REVIEWS, file);
}

export function readRevision(file: string): string | undefined {
  return readRecord(REVISIONS, file)?.markdown;
}
