import { extractText } from 'unpdf';
import { Archive } from '../../host/reviews/archive.ts';

/** A review as a model would write it. */
export const reviewText = (candidates = ['The API port is 8081.']) => `## Session summary

We moved the store to SQLite and kept the public API as it was. 复盘：数据库迁移已经完成。

## Conclusions and decisions

- SQLite was chosen over Postgres, which needs a server.

## Successful practices

- Migrate on a copy first when the data cannot be made again.

## Candidate long-term memories

${candidates.map((text, index) => `${index + 1}. ${text}`).join('\n')}

Choose what to remember in the card below.`;

export function sampleReview(number, more = {}) {
  const id = `review-${String(number).padStart(6, '0')}`;
  return {
    id,
    sessionId: `session-${number}abcdefghij`,
    title: `Session ${number}`,
    project: '/work/shop',
    createdAt: 1_700_000_000_000 + number * 1000,
    summary: `Summary ${number}`,
    text: reviewText(),
    ...more,
  };
}

/** Puts reviews in a data folder, as another host on the same home would. */
export async function storeReviews(dataDir, reviews) {
  const archive = new Archive({ dataDir, report: console.error });
  await Promise.all(reviews.map((review) => archive.save(review)));
}

/** The text of each page, with Chinese radicals read as the characters they stand for. */
export async function pagesOfPdf(bytes) {
  return (await extractText(new Uint8Array(bytes))).text.map((page) => page.normalize('NFKC'));
}
