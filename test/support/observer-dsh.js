import { Dsh } from './dsh.js';
import { call } from './scripted-model.js';

/** Real DSH, with the calls that the observer's tests and benchmark share. */
export class ObservedDsh extends Dsh {
  /** Calls a route of the kit. With a body, it is a POST. */
  async kit(route, body) {
    const init = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return (await fetch(`${this.url}/api/review-kit/${route}`, init)).json();
  }

  async createSession(title) {
    const { sessionId } = await this.api('session.create', { workspaceId: this.workspaceId });
    await this.api('session.rename', { sessionId, title });
    return sessionId;
  }

  prompt(sessionId, text) {
    return this.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] });
  }

  /** Steps that each read another file. DSH steps in when an agent repeats a call. */
  readingSteps(count, contentOf = (step) => `batch ${step}: skipped ${step} rows with no currency`) {
    return Array.from({ length: count }, (_, index) =>
      call('read', { file_path: this.write(`batch-${index + 1}.log`, contentOf(index + 1)) }),
    );
  }

  /** A page that shows the session with this title. */
  async show(context, title) {
    const page = await context.newPage();
    await page.goto(this.url);
    await page
      .getByRole('treeitem')
      .filter({ has: page.getByText(title, { exact: true }) })
      .click();
    await page.locator('[data-composer-card] textarea').waitFor();
    return page;
  }
}
