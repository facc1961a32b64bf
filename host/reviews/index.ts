import type { Review } from '../contract/reviews/index.js';
import type { SearchedReviews } from '../contract/reviews/searched.js';
import { routes } from '../contract/reviews/routes.js';
import { isLacking } from '../contract/status.js';
import { featureOffWords } from '../contract/wording/off.js';
import { problemOf } from '../contract/wording/problems.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import type { AcceptedPlans } from './accepted-plans.js';
import { Archive } from './archive.js';
import { reviewCommand } from './command.js';
import { Pages } from './pages.js';
import type { PrintOptions } from './pdf/print.js';
import { ReviewReader } from './reading/reader.js';
import { ReviewFiles } from './review-files.js';
import { ReviewRequests } from './review-requests.js';

export interface ReviewsOptions {
  print: PrintOptions;
  plans: AcceptedPlans;
  /** Where a review's candidates go. */
  memory: {
    isOn(): boolean;
    offer(review: Review, candidates: string[]): Promise<void>;
    withdraw(review: Review): Promise<void>;
  };
}

export interface ReviewsFeature extends Feature {
  archive: Archive;
  files: ReviewFiles;
  requests: ReviewRequests;
  forAgent: SearchedReviews;
  /** Takes a review that was written elsewhere, with its file if it has one. An empty summary is worked out. */
  adopt: (review: Review, file?: { kind: 'pdf' | 'md'; content: Buffer }) => Promise<void>;
  /** Deletes a review and its file. */
  delete(id: string): Promise<void>;
}

export function createReviews(options: FeatureOptions, { print, memory, plans }: ReviewsOptions): ReviewsFeature {
  const { storage, changes } = options;
  const announce = (): void => changes.announce('reviews');
  const archive = new Archive(storage);
  const files = new ReviewFiles(storage, archive, print, announce);
  const pages = new Pages(archive, files, plans);
  const reader = new ReviewReader();
  const requests = new ReviewRequests({
    ...options,
    reader,
    hasCandidateCard: () => memory.isOn(),
    async keep(review, candidates) {
      await archive.save(review);
      files.stateOf(review.id);
      pages.prepareSoon();
      announce();
      const hasCard = memory.isOn() && candidates.length > 0;
      if (hasCard) await memory.offer(review, candidates);
      return hasCard;
    },
  });

  async function remove(id: string): Promise<void> {
    const review = archive.read(id);
    await requests.forget(review);
    // Candidates that cannot be read must not keep a review from being deleted.
    await memory.withdraw(review).catch((error: unknown) => {
      storage.report(
        problemOf(
          {
            en: `The candidates of the deleted review ${id} were not removed`,
            zh: `未能移除已删除的复盘 ${id} 的候选记忆`,
          },
          error,
        ),
      );
    });
    // The file goes first, so a crash cannot leave one that nothing lists, and last, in case a print ended between.
    await files.delete(id);
    await archive.delete(id);
    await files.delete(id);
    announce();
  }

  const done = (work: Promise<unknown>): Promise<Record<string, never>> => work.then(() => ({}));
  const handlers: Handlers<typeof routes> = {
    async review({ sessionId }) {
      const state = await requests.stateOf(sessionId);
      const off = options.whyOff();
      return isLacking(off) ? { ...state, unavailable: featureOffWords({ feature: 'reviews', off }) } : state;
    },
    'review/request': ({ sessionId, language }) => requests.request(sessionId, language),
    'review/decide': ({ sessionId, reviewId, isReview }) => done(requests.decide(sessionId, reviewId, isReview)),
    'review/dismiss': ({ sessionId }) => done(requests.dismissOutcome(sessionId)),
    reviews: (query) => pages.page(query),
    'reviews/item': ({ id }) => ({ review: archive.read(id) }),
    'reviews/file': ({ id }) => files.respond(id, true),
    'reviews/refresh': () => done(archive.overview(true).then(announce)),
    'reviews/print'({ id }) {
      files.make(archive.read(id).id);
      announce();
      return {};
    },
    'reviews/delete': ({ id }) => done(remove(id)),
  };

  return {
    routes: serve(routes, handlers),
    commands: [reviewCommand(requests, options)],
    archive,
    files,
    requests,
    forAgent: {
      projects: async () => (options.isOn() ? (await archive.overview()).projects : []),
      search: async (search, projects, limit) =>
        (await archive.search({ search, projects, limit })).found.map(({ review }) => review),
      withoutCandidates: ({ text }) => reader.withoutCandidates(text),
    },
    delete: remove,
    async adopt(review, file) {
      // The file goes first, or a page that lists the review would start printing one.
      if (file) await files.adopt(review.id, file.kind, file.content);
      await archive.save({ ...review, summary: review.summary || (await reader.summaryOf(review.text)) });
      pages.prepareSoon();
      announce();
    },
    beforeForgetting: () => Promise.resolve(() => archive.words.purgePlans()),
    async close() {
      pages.close();
      await requests.idle();
      await reader.close();
      await files.close();
      await archive.close();
    },
  };
}
