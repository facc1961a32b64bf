import { join, sep } from 'node:path';
import { REVIEW_ID } from '../contract/reviews/index.js';

export const REVIEWS_FOLDER = 'reviews';
const RECORD = '.json';

/** Where the reviews' records are, for code that goes through all of them without their store. */
export class ReviewPaths {
  readonly folder: string;

  constructor(dataDir: string) {
    this.folder = join(dataDir, REVIEWS_FOLDER);
  }

  /** Undefined for a file that is no review's record. */
  idOf(name: string): string | undefined {
    const id = name.slice(0, -RECORD.length);
    return name.endsWith(RECORD) && REVIEW_ID.test(id) ? id : undefined;
  }

  fileOf(id: string): string {
    return `${this.folder}${sep}${id}${RECORD}`;
  }
}
