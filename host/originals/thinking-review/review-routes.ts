import { KitError, messageOf } from '../../contract/errors.js';
import { FEATURES } from '../../contract/features.js';
import type { Review } from '../../contract/reviews/index.js';
import { statusOf, successWithList, type Route } from '../../http/route.js';
import type { ReviewsFeature } from '../../reviews/index.js';
import { fieldsOf, idIn, thinkingReviewRoute } from './route.js';

const idInQuery = ({ url }: Request): string => new URL(url).searchParams.get('id')?.trim() ?? '';

function postedFields(request: Request): Promise<Record<string, unknown>> {
  if (request.method !== 'POST') throw new KitError('METHOD_NOT_ALLOWED', 'This route takes POST.');
  return fieldsOf(request);
}

/** The archive's routes of dsh-thinking-review 1.3.0. */
export function reviewRoutes(reviews: ReviewsFeature): Route[] {
  const { archive, files, requests } = reviews;
  const route = (path: string, run: (request: Request) => object | Promise<object>): Route =>
    thinkingReviewRoute(FEATURES.reviews.id, path, async (request) => run(request));

  function toRow({ id, sessionId, title, createdAt, summary, text }: Review): object {
    const kind = files.kindOf(id);
    return {
      id,
      sessionId,
      title,
      createdAt: new Date(createdAt).toISOString(),
      summary,
      chars: text.length,
      file: kind ? files.pathOf(id, kind) : '',
      kind: kind ?? '',
    };
  }

  async function* allRows(): AsyncGenerator<object> {
    for await (const review of archive.each()) yield toRow(review);
  }

  return [
    route('reviews', async () =>
      successWithList({ pending: await requests.awaitedSessions(), file: archive.folder }, 'reviews', allRows()),
    ),
    route('reviews/request', async (request) => {
      const session = idIn(await postedFields(request), 'session');
      await requests.arm(session);
      return { session, pending: await requests.awaitedSessions() };
    }),
    route('reviews/item', (request) => {
      const review = archive.read(idInQuery(request));
      return { review: { ...toRow(review), text: review.text } };
    }),
    route('reviews/file', (request) =>
      files
        .respond(idInQuery(request), new URL(request.url).searchParams.get('download') === '1')
        .catch((error: unknown) => {
          const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' };
          return new Response(messageOf(error), {
            status: error instanceof KitError ? statusOf(error) : 404,
            headers,
          });
        }),
    ),
    route('reviews/delete', async (request) => {
      const deleted = idIn(await postedFields(request), 'id');
      await reviews.delete(deleted);
      return { deleted, count: (await archive.overview()).total };
    }),
  ];
}

/** The fields that `/mounted` gives of the archive. */
export async function describeArchive({ archive, files, requests }: ReviewsFeature): Promise<object> {
  return {
    reviewsFile: archive.folder,
    reviewsDir: files.folder,
    reviews: (await archive.overview()).total,
    pending: await requests.awaitedSessions(),
  };
}
