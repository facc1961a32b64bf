// The page that the `review` command opens: the panel, then a notice of how the review ended.
import { KitError, launchToken } from 'dsh-review-kit/elements';
import { html, nothing, render, type TemplateResult } from 'lit';
import { CommandClient } from './command-client.js';
import type { Ending, ReviewedPlan } from './protocol.js';
import { pageStrings, type Notice } from './strings.js';

const ICONS: Partial<Record<Notice, string>> = {
  accept: 'M6 12.5l4 4 8-9',
  revise: 'M9.5 6L5 10.5 9.5 15M5 10.5h9a5 5 0 0 1 5 5V18',
  badToken: 'M12 6v8M12 18v.1',
};
const PAUSE_ICON = 'M9 7v10M15 7v10';
/** A request that fails sooner than this after it began means that the command is gone. */
const SHORTEST_HOLD_MS = 1000;

const client = new CommandClient((await launchToken()) ?? '');
const leaving = new AbortController();
let plan: ReviewedPlan | undefined;
let notice: Notice | undefined;

function renderPanel({ sessionId, path }: ReviewedPlan): TemplateResult {
  const onDecision = (event: HTMLElementEventMap['plan-decision']): void =>
    event.waitUntil(client.track(client.command('decide', { verdict: event.verdict, decision: event.detail })));
  const onClose = (event: HTMLElementEventMap['plan-close']): void => event.waitUntil(client.command('close', {}));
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

function renderNotice(kind: Notice): TemplateResult {
  const { notices, unstored } = pageStrings();
  const [heading, text] = notices[kind];
  const offersCopy = client.hasUnstoredDraft && kind !== 'accept' && kind !== 'revise';
  return html`
    <div class="notice ${kind}">
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[kind] ?? PAUSE_ICON} /></svg>
      <h1 tabindex="-1">${heading}</h1>
      <p>${offersCopy ? unstored : text}</p>
      ${plan && (offersCopy ? html`<plan-draft-notice .sessionId=${plan.sessionId}></plan-draft-notice>` : html`<code>${plan.name}</code>`)}
    </div>
  `;
}

function update(): void {
  const { tag, title, notices } = pageStrings();
  document.documentElement.lang = tag;
  document.title = [notice ? notices[notice][0] : title, plan?.name].filter(Boolean).join(' · ');
  const heading = notice ? nothing : html`<h1 class="visually-hidden">${document.title}</h1>`;
  render(html`<main>${heading} ${notice ? renderNotice(notice) : plan && renderPanel(plan)}</main>`, document.body);
}

/** A browser may drop a request that was held for long, or when the network changes, so it is made again. */
async function awaitEnding(): Promise<Ending> {
  for (;;) {
    const start = performance.now();
    try {
      return (await client.command('ending', {}, leaving.signal)).ending;
    } catch (error) {
      if (performance.now() - start < SHORTEST_HOLD_MS) throw error;
    }
  }
}

async function review(): Promise<Notice> {
  try {
    plan = await client.command('plan', {});
    const ending = awaitEnding();
    update();
    return await ending;
  } catch (error) {
    return error instanceof KitError && error.code === 'UNAUTHORIZED' ? 'badToken' : 'lost';
  }
}

addEventListener('languagechange', update);
// A page kept for the Back button must not count as open, and has to ask again when it returns.
addEventListener('pagehide', () => leaving.abort());
addEventListener('pageshow', ({ persisted }) => persisted && !notice && location.reload());

const outcome = await review();
if (!leaving.signal.aborted) {
  notice = outcome;
  // Removing the panel makes it store the last keystrokes.
  update();
  document.querySelector('h1')?.focus();
  await client.idle();
  update();
  if (notice !== 'lost' && notice !== 'badToken') await client.command('leave', {}).catch(() => undefined);
}
