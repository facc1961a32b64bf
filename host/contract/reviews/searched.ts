import type { Review } from './index.js';

/** The archive, as far as the agent may search it. */
export interface SearchedReviews {
  /** The projects and folders that its reviews name. */
  projects(): Promise<string[]>;
  /** Newest first. */
  search(search: string, projects: string[], limit: number): Promise<Review[]>;
  /** A review's words as shown, less its candidates for memory, which the person may have refused. */
  withoutCandidates(review: Review): Promise<string>;
}
