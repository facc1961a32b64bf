// The page that the `review` command opens: the panel, then a notice of how the review ended.
import { KitError, launchToken } from 'dsh-review-kit/elements';
import { html, nothing, render, type TemplateResult } from 'lit';
import { CommandClient } from './command-client.js';
import { isUnreachable } from './connection.js';
import type { ReviewedPlan } from './protocol.js';
import { pageStrings, type Notice } from './strings.js';

const ICONS: Partial<Record<Notice, string>> = {
  accept: 'M6 12.5l4 4 8-9',
  revise: 'M9.5 6L5 10.5 9.5 15M5 10.5h9a5 5 0 0 1 5 5V18',
  badToken: 'M12 6v8M12 18v.1',
  unconfirmed: 'M12 6v8M12 18v.1',
};
const PAUSE_ICON = 'M9 7v10M15 7v10';

const client = new CommandClient((await launchToken()) ?? '', update);
const leaving = new AbortController();
let hasLeft = false;
let plan: ReviewedPlan | undefined;
let notice: Notice | undefined;
/** What to say if the command goes out of reach for good. */
let noticeIfLost: Notice = 'lost';

async function decide({ verdict, detail }: HTMLElementEventMap['plan-decision']): Promise<void> {
  noticeIfLost = 'unconfirmed';
  try {
    await client.tell('decide', { verdict, decision: detail });
    noticeIfLost = verdict;
  } catch (error) {
    if (!isUnreachable(error)) noticeIfLost = 'lost';
    throw error;
  }
}

function renderPanel({ sessionId, path }: ReviewedPlan): TemplateResult {
  const onDecision = (event: HTMLElementEventMap['plan-decision']): void => event.waitUntil(decide(event));
  const onClose = (event: HTMLElementEventMap['plan-close']): void => event.waitUntil(client.tell('close', {}));
  return html`
    <review-kit-provider .client=${client}>
      <plan-review-panel
        fills-page
        takes-focus
        .sessionId=${sessionId}
        .path=${path}
        @plan-decision=${onDecision}
        @plan-close=${onClose}
      ></plan-review-panel>
    </review-kit-provider>
  `;
}

/** The region is there before it has words, so that a screen reader announces them. */
function renderConnection(): TemplateResult {
  const [heading, text] = pageStrings().reconnecting;
  const { isDown } = client.connection;
  const words = html`<h2>${heading}</h2>
    <p>${text}</p>`;
  return html`<div role="status" class=${isDown ? 'reconnecting' : ''}>${isDown ? words : nothing}</div>`;
}

function renderNotice(kind: Notice): TemplateResult {
  const { notices, unstored } = pageStrings();
  const [heading, text] = notices[kind];
  const offersCopy = client.hasUnstoredDraft && kind !== 'accept' && kind !== 'revise';
  return html`
    <div class="notice ${kind}">
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[kind] ?? PAUSE_ICON} /></svg>
      <h1 tabindex="-1">${heading}</h1>
      <p>${offersCopy && kind !== 'unconfirmed' ? unstored : text}</p>
      ${plan && (offersCopy ? html`<plan-draft-notice .sessionId=${plan.sessionId}></plan-draft-notice>` : html`<code>${plan.name}</code>`)}
    </div>
  `;
}

function update(): void {
  const { tag, title, notices } = pageStrings();
  document.documentElement.lang = tag;
  document.title = [notice ? notices[notice][0] : title, plan?.name].filter(Boolean).join(' · ');
  const heading = notice ? nothing : html`<h1 class="visually-hidden">${document.title}</h1>`;
  const content = notice ? renderNotice(notice) : html`${renderConnection()} ${plan && renderPanel(plan)}`;
  render(html`<main>${heading} ${content}</main>`, document.body);
}

async function review(): Promise<Notice> {
  try {
    plan = await client.plan();
    const ending = client.ending(leaving.signal);
    update();
    return await ending;
  } catch (error) {
    // Once the plan was shown, a refusal comes from a later command on the same port.
    return !plan && error instanceof KitError && error.code === 'UNAUTHORIZED' ? 'badToken' : noticeIfLost;
  }
}

addEventListener('languagechange', update);
// A page kept for the Back button must not count as open, and has to ask again when it returns.
addEventListener('pagehide', () => {
  leaving.abort();
  if (!hasLeft) client.tell('unload', {}).catch(() => undefined);
});
addEventListener('pageshow', ({ persisted }) => persisted && !notice && location.reload());

const outcome = await review();
if (!leaving.signal.aborted) {
  notice = outcome;
  // Removing the panel makes it store the last keystrokes.
  update();
  document.querySelector('h1')?.focus();
  await client.idle();
  hasLeft = true;
  if (client.hasEnded) await client.leave();
}
