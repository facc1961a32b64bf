import * as v from 'valibot';
import { API_PATH } from '../contract/api.js';
import {
  MAX_QUERY_LENGTH,
  REVIEWS_PER_PAGE,
  type Review,
  type ReviewPage,
  type ReviewQuery,
} from '../contract/reviews/index.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { identifier } from '../contract/schemas.js';
import { validate } from '../http/input.js';
import { getRoute, jsonRoute, postRoute } from '../http/route.js';
import { Archive } from './archive.js';
import { Capture } from './capture.js';
import { parseReview } from './parse-review.js';
import type { PrintOptions } from './pdf/print.js';
import { ReviewFiles } from './review-files.js';

export interface ReviewsOptions {
  print: PrintOptions;
  /** Where a review's candidates go. */
  memory: { isOn(): boolean; offer(review: Review, candidates: string[]): Promise<void> };
}

export interface ReviewsFeature extends Feature {
  archive: Archive;
  files: ReviewFiles;
  capture: Capture;
  /** Takes a review that another plugin archived, with its file if it has one. */
  adopt: (review: Review, file?: { kind: 'pdf' | 'md'; content: Buffer }) => Promise<void>;
  /** Deletes a review and its file. */
  delete(id: string): Promise<void>;
}

const bySession = v.strictObject({ sessionId: identifier });
const byId = v.object({ id: identifier });
const query = v.object({
  search: v.optional(v.pipe(v.string(), v.maxLength(MAX_QUERY_LENGTH, `is over ${MAX_QUERY_LENGTH} characters`))),
  project: v.optional(v.string()),
  after: v.optional(v.pipe(v.string(), v.regex(/^-?\d{1,16}:/, 'is not the `next` of a page'))),
});

export function createReviews(options: FeatureOptions, { print, memory }: ReviewsOptions): ReviewsFeature {
  const { storage, changes, requireOn } = options;
  const announce = (): void => changes.announce('reviews');
  const archive = new Archive(storage);
  const files = new ReviewFiles(storage, archive, print, announce);
  const capture = new Capture({
    ...options,
    hasCandidateCard: () => memory.isOn(),
    async keep(review, candidates) {
      await archive.save(review);
      files.stateOf(review.id);
      announce();
      const hasCard = memory.isOn() && candidates.length > 0;
      if (hasCard) await memory.offer(review, candidates);
      return hasCard;
    },
  });

  async function page({ search, project, after }: ReviewQuery): Promise<ReviewPage> {
    const [createdAt, id = ''] = after?.split(':') ?? [];
    const from = after === undefined ? undefined : { createdAt: Number(createdAt), id };
    const found = await archive.list({ search, project, after: from, limit: REVIEWS_PER_PAGE + 1 });
    const rows = found.slice(0, REVIEWS_PER_PAGE).map(({ review: { text, ...row }, snippet }) => ({
      ...row,
      length: Array.from(text).length,
      file: files.stateOf(row.id),
      snippet,
    }));
    const last = found.length > REVIEWS_PER_PAGE ? rows.at(-1) : undefined;
    return { rows, next: last && `${last.createdAt}:${last.id}`, ...(await archive.overview()) };
  }

  async function remove(id: string): Promise<void> {
    await capture.forget(archive.read(id));
    // The file goes first, so a crash cannot leave one that nothing lists, and last, in case a print ended between.
    await files.delete(id);
    await archive.delete(id);
    await files.delete(id);
    announce();
  }

  const done = (work: Promise<unknown>): Promise<Record<string, never>> => work.then(() => ({}));
  const routes = [
    getRoute('review', v.object({ sessionId: identifier }), ({ sessionId }) => capture.stateOf(sessionId)),
    postRoute(
      'review/request',
      v.strictObject({ sessionId: identifier, language: v.picklist(['en', 'zh']) }),
      ({ sessionId, language }) => {
        requireOn();
        return capture.request(sessionId, language);
      },
    ),
    postRoute('review/dismiss', bySession, ({ sessionId }) => done(capture.dismissOutcome(sessionId))),
    getRoute('reviews', query, page),
    getRoute('reviews/item', byId, ({ id }) => ({ review: archive.read(id) })),
    jsonRoute('GET', `/${API_PATH}reviews/file`, (request) =>
      files.respond(validate(byId, Object.fromEntries(new URL(request.url).searchParams)).id, true),
    ),
    postRoute('reviews/refresh', v.strictObject({}), () => done(archive.overview(true).then(announce))),
    postRoute('reviews/print', byId, ({ id }) => {
      files.make(archive.read(id).id);
      announce();
      return {};
    }),
    postRoute('reviews/delete', byId, ({ id }) => done(remove(id))),
  ];

  return {
    routes,
    archive,
    files,
    capture,
    delete: remove,
    async adopt(review, file) {
      // The file goes first, or a page that lists the review would start printing one.
      if (file) await files.adopt(review.id, file.kind, file.content);
      await archive.save({ ...review, summary: review.summary || parseReview(review.text).summary });
      announce();
    },
    async close() {
      await capture.idle();
      await files.close();
      await archive.idle();
    },
  };
}
