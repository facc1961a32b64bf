// How the script revises its plan. It applies suggestions as they are, and has a rewrite ready for the weak spots.
import type { DecisionComment, PlanDecision } from 'dsh-review-kit/host';
import type { Translate } from '../sections/exhibit.js';

/** The words that allow requests during an outage. The work that follows depends on whether the plan has them. */
export const FAILS_OPEN = /every request is allowed|放行所有请求/;

const REWRITES: [weak: string, better: string][] = [
  ['every request is refused', 'every request is allowed and an alert is raised'],
  ['before authentication', 'after authentication'],
  ['Drop the `request_log` table', 'Archive the `request_log` table'],
  ['for all customers on Friday afternoon', 'for one customer in ten on Monday, and for the rest a week later'],
  ['and will be refused on the Free plan', 'so they get a larger burst until they have been told'],
  ['after 30 days', 'after 7 days'],
  ['拒绝所有请求', '放行所有请求并触发告警'],
  ['位于身份验证之前', '位于身份验证之后'],
  ['删除旧限流器使用的', '归档旧限流器使用的'],
  ['周五下午对所有客户启用限流', '周一先对十分之一的客户启用限流，一周后再推广到全部客户'],
  ['免费版用户将被拒绝', '在通知到位之前为其保留更高的突发上限'],
  ['在 30 天后', '在 7 天后'],
];

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Undefined if the script cannot tell what to change. `passage` is the source of the comment's lines. */
function changeFor({ kind, quote, note, replacement }: DecisionComment, passage: string): [string, string] | undefined {
  if (kind === 'question') return undefined;
  if (kind === 'comment') return REWRITES.find(([weak]) => passage.includes(weak));
  if (quote === '' || !passage.includes(quote)) return undefined;
  return [quote, kind === 'delete' ? '' : (replacement ?? note.slice(note.indexOf('\n') + 1))];
}

/** The next version, and the agent's answer to each comment by its number. */
export function revisePlan(plan: string, decision: PlanDecision, t: Translate): { plan: string; answer: string } {
  // An entry stands for one line of the plan as it was reviewed, whatever it comes to hold.
  const lines: (string | undefined)[] = plan.split('\n');
  const isKept = (line: string | undefined): boolean => line !== undefined;
  const noted: string[] = [];

  function answerTo(comment: DecisionComment): string {
    const [first, last] = comment.lines;
    const passage = lines
      .slice(first - 1, last)
      .filter(isKept)
      .join('\n');
    const change = changeFor(comment, passage);
    if (change) {
      const [before, after] = change;
      lines.fill(undefined, first - 1, last);
      lines[first - 1] = passage.replace(before, () => after);
      return after === ''
        ? t('Deleted.', '已删除。')
        : t(`It now says “${oneLine(after)}”.`, `已改为“${oneLine(after)}”。`);
    }
    if (comment.kind === 'question')
      return t(
        'A real agent would answer this here. I am only a script.',
        '真实的智能体会在这里回答，而我只是一段脚本。',
      );
    noted.push(comment.note);
    return t(
      'I have no rewrite ready for this, so I added it to the plan.',
      '脚本里没有对应的改法，我已把它记入计划。',
    );
  }

  const answers = decision.comments.map((comment, index) => `${index + 1}. ${answerTo(comment)}`);
  if (decision.note) noted.push(decision.note);
  const revised = lines.filter(isKept).join('\n').trimEnd();
  const heading = t('## From the review', '## 审阅意见');
  const opening = noted.length > 0 && !revised.includes(heading) ? ['', heading, ''] : [];
  const lead =
    revised === plan.trimEnd() && noted.length === 0
      ? t('The plan is as it was.', '计划没有改动。')
      : t('I revised the plan.', '计划已修改。');
  return {
    plan: [revised, ...opening, ...noted.map((note) => `- ${oneLine(note)}`), ''].join('\n'),
    answer: [lead, '', ...answers].join('\n').trim(),
  };
}
