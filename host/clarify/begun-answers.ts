import type { Answer } from '../contract/answer.js';
import type { BegunAnswer, QuestionCard } from '../contract/clarify/index.js';
import { KitError } from '../contract/errors.js';
import { inQuotes } from '../contract/quote.js';
import { refusal } from '../contract/wording/index.js';
import type { Ask, Conversation } from '../sessions/conversation.js';
import type { LoggedQuestion } from '../sessions/log.js';

/** The asks whose card a page may be showing, the likeliest first. */
export function answerableAsks({ asks, turns }: Conversation): Ask[] {
  const waiting = asks.filter(({ turn, end }) => turn === turns.at(-1) && end === undefined);
  const timedOut = asks.filter(({ staysOpen }) => staysOpen).reverse();
  return [...waiting, ...timedOut].filter(({ isPlanReview }) => !isPlanReview);
}

function isCardOf({ questions }: Ask, answers: BegunAnswer[]): boolean {
  return questions.length === answers.length && questions.every(({ text }, at) => text === answers[at]?.question);
}

function toAnswer(id: string, begun: BegunAnswer | undefined): Answer | undefined {
  const selected = begun?.selected ?? [];
  const custom = begun?.custom.trim();
  if (custom) return { id, selected, custom };
  return selected.length > 0 ? { id, selected } : undefined;
}

/** The one answer that the pages hold for a question. To pick among several would lose the others. */
function agreedAnswer({ id, text }: LoggedQuestion, begun: (BegunAnswer | undefined)[]): Answer | undefined {
  const answers = begun.flatMap((each) => toAnswer(id, each) ?? []);
  const distinct = new Set(answers.map(({ selected, custom }) => JSON.stringify([selected.toSorted(), custom])));
  if (distinct.size > 1) {
    throw refusal('CLARIFY_ANSWERS_DIFFER', {
      en: `Two tabs hold different answers to ${inQuotes(text)}. Submit the one that you mean on its card.`,
      zh: `两个标签页对 ${inQuotes(text)} 的回答不一致。请在问题卡片上提交你想要的那个。`,
    });
  }
  return answers[0];
}

/** What the person has chosen or typed on a question card in any page, and not submitted. It is kept in memory only. */
export class BegunAnswers {
  readonly #byAsk = new WeakMap<Ask, Map<string, QuestionCard['answers']>>();

  /** Takes the place of what the page reported before. A card that belongs to no open question is ignored. */
  note(conversation: Conversation, { pageId, answers }: QuestionCard): void {
    const asks = answerableAsks(conversation);
    if (answers?.length === 0) for (const ask of asks) this.#byAsk.get(ask)?.delete(pageId);
    const ask = asks.find((each) => answers === null || isCardOf(each, answers));
    if (!ask) return;
    const byPage = this.#byAsk.get(ask) ?? new Map<string, QuestionCard['answers']>();
    this.#byAsk.set(ask, byPage.set(pageId, answers));
  }

  /** For each question, in order, its answer if it has one. Throws where it is not certain what the person gave. */
  of(ask: Ask): (Answer | undefined)[] {
    const cards = [...(this.#byAsk.get(ask)?.values() ?? [])];
    if (cards.includes(null)) {
      throw new KitError(
        'CLARIFY_CARD_UNREADABLE',
        'Answers were begun on the question card. Submit them there, skipping the rest, and then use defaults.',
      );
    }
    return ask.questions.map((question, at) =>
      agreedAnswer(
        question,
        cards.map((answers) => answers?.[at]),
      ),
    );
  }
}
