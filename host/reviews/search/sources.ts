import { join } from 'node:path';
import { ReviewPaths } from '../review-paths.js';
import type * as records from './records.js';
import { namesIn } from './segment-folder.js';
import type { Source, SourceDocument } from './shelf.js';

/** An accepted plan, as the host names it to the search thread. */
export interface PlanEntry {
  id: string;
  createdAt: number;
  project: string;
  revision: string;
}

let loading: Promise<typeof records> | undefined;

/** On demand, so that a search of an index that is current need not wait for the schemas. */
function loadRecords(): Promise<typeof records> {
  loading ??= import('./records.js');
  return loading;
}

export class ReviewSource extends ReviewPaths implements Source {
  ids(): string[] {
    return namesIn(this.folder).flatMap((name) => this.idOf(name) ?? []);
  }

  async read(id: string): Promise<SourceDocument | undefined> {
    const review = (await loadRecords()).readReview(this.fileOf(id));
    if (!review) return undefined;
    return { createdAt: review.createdAt, project: review.project, title: review.title, markdown: review.text };
  }
}

export class PlanSource implements Source {
  #plans = new Map<string, PlanEntry>();

  constructor(private readonly revisionsFolder: string) {}

  set plans(plans: PlanEntry[]) {
    this.#plans = new Map(plans.map((plan) => [plan.id, plan]));
  }

  ids(): string[] {
    return [...this.#plans.keys()];
  }

  fileOf(id: string): string | undefined {
    const plan = this.#plans.get(id);
    return plan && join(this.revisionsFolder, `${plan.revision}.json`);
  }

  async read(id: string): Promise<SourceDocument | undefined> {
    const [plan, file] = [this.#plans.get(id), this.fileOf(id)];
    const markdown = file && (await loadRecords()).readRevision(file);
    if (!plan || markdown === undefined) return undefined;
    return { createdAt: plan.createdAt, project: plan.project, markdown };
  }
}
