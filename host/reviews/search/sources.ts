import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { REVIEW_ID } from '../../contract/reviews/index.js';
import { REVISIONS } from '../../feedback/revision-record.js';
import type { Collection } from '../../storage/collection.js';
import { decodeRecord } from '../../storage/record-format.js';
import { REVIEWS } from '../review-record.js';
import { namesIn } from './segment-folder.js';
import type { Source, SourceDocument } from './shelf.js';

/** An accepted plan, as the host names it to the search thread. */
export interface PlanEntry {
  id: string;
  createdAt: number;
  project: string;
  revision: string;
}

const RECORD = '.json';

/** It mends nothing and reports nothing: that is for the host's own thread, when it meets the file. */
function readRecord<Data>(collection: Collection<Data>, file: string): Data | undefined {
  try {
    return decodeRecord(collection, file, readFileSync(file), undefined).data;
  } catch {
    return undefined;
  }
}

export class ReviewSource implements Source {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, REVIEWS.name);
  }

  ids(): string[] {
    const records = namesIn(this.#folder).filter((name) => name.endsWith(RECORD));
    return records.map((name) => name.slice(0, -RECORD.length)).filter((id) => REVIEW_ID.test(id));
  }

  fileOf(id: string): string {
    return `${this.#folder}${sep}${id}${RECORD}`;
  }

  read(id: string): SourceDocument | undefined {
    const review = readRecord(REVIEWS, this.fileOf(id));
    return (
      review && { createdAt: review.createdAt, project: review.project, title: review.title, markdown: review.text }
    );
  }
}

export class PlanSource implements Source {
  readonly #folder: string;
  #plans = new Map<string, PlanEntry>();

  constructor(dataDir: string) {
    this.#folder = join(dataDir, REVISIONS.name);
  }

  set plans(plans: PlanEntry[]) {
    this.#plans = new Map(plans.map((plan) => [plan.id, plan]));
  }

  ids(): string[] {
    return [...this.#plans.keys()];
  }

  fileOf(id: string): string | undefined {
    const plan = this.#plans.get(id);
    return plan && join(this.#folder, `${plan.revision}${RECORD}`);
  }

  read(id: string): SourceDocument | undefined {
    const [plan, file] = [this.#plans.get(id), this.fileOf(id)];
    const revision = file === undefined ? undefined : readRecord(REVISIONS, file);
    return plan && revision && { createdAt: plan.createdAt, project: plan.project, markdown: revision.markdown };
  }
}
