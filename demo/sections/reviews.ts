import type { MemoryAnswerEvent } from 'dsh-review-kit/elements';
import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { translator } from './exhibit.js';
import { PROJECT, reviewExhibits, sampleOffer, sampleReview } from './reviews-states.js';
import type { Section } from './section.js';

export const reviews: Section = {
  order: 40,
  exhibits: reviewExhibits,
  events: [
    'review-request',
    'memory-answer',
    'memory-restore',
    'memory-undo',
    'memory-open',
    'memory-dismiss',
    'session-open',
    'review-delete',
    'review-open',
    'memories-change',
    'reviews-close',
  ],
  strings: {
    en: {
      title: 'Review and remember',
      intro:
        "The review and its candidates are samples, and “Review” brings them back. Those that you write become real memories on this page's host.",
    },
    zh: {
      title: '复盘与记忆',
      intro: '复盘及其候选项均为示例，点击“复盘”可让它们重新出现。写入的条目会成为本页服务端上真实的记忆。',
    },
  },
  start(gallery, client) {
    let requests = 0;
    let isOffering = true;
    const onRequest = (): void => {
      requests++;
      isOffering = true;
      gallery.update();
    };
    const write = async ({ chosen }: MemoryAnswerEvent['detail']): Promise<void> => {
      for (const { text, isEverywhere } of chosen)
        await client.post('memories/save', { text, project: isEverywhere ? '' : PROJECT });
      isOffering = false;
      gallery.update();
    };
    return () => {
      const t = translator(gallery.language);
      // The elements change these as the person dismisses and deletes, which an update must not undo.
      const outcome = guard([requests], () => (requests > 0 ? { kind: 'archived' } : undefined));
      const archive = guard([requests, gallery.language], () => [sampleReview(t)]);
      return html`
        <div class="columns">
          <div class="box chat">
            <memory-candidates
              .offer=${isOffering ? sampleOffer(t) : undefined}
              @memory-answer=${(event: MemoryAnswerEvent) => event.waitUntil(write(event.detail))}
            ></memory-candidates>
            <review-notice .outcome=${outcome}></review-notice>
            <div class="strip"><review-session-button @review-request=${onRequest}></review-session-button></div>
          </div>
          <reviews-page class="box" .reviews=${archive}></reviews-page>
        </div>
      `;
    };
  },
};
