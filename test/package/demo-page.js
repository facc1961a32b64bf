import { ChangePanel } from '../support/change-panel.js';
import { Panel } from '../support/panel.js';

/** Drives the gallery's playable session as a visitor would. */
export class Demo {
  /** Every failed request, every one that left the site, and every error on the console. */
  faults = [];

  constructor(page, site) {
    this.page = page;
    this.plan = new Panel(page, 'agent-question plan-review-panel');
    this.changes = new ChangePanel(page);
    this.transcript = page.locator('.transcript');
    this.dock = page.locator('review-kit-dock');
    page.on(
      'request',
      (request) =>
        /^(?:blob|data):/.test(request.url()) || request.url().startsWith(site) || this.faults.push(request.url()),
    );
    page.on('response', (response) => response.ok() || this.faults.push(`${response.status()} ${response.url()}`));
    page.on('console', (message) => message.type() === 'error' && this.faults.push(message.text()));
  }

  /** The last button of that name. */
  press(name, within = this.page) {
    return within.getByRole('button', { name, exact: true }).last().click();
  }

  /** Waits for these words of the agent's, and for the end of its turn. */
  async replied(words) {
    await this.transcript.getByText(words).last().waitFor();
    await this.page.getByRole('button', { name: /^(?:Send|发送)$/ }).waitFor();
  }

  async send(text) {
    await this.page.locator('#composer').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Undefined if the project has no such file. */
  file(path) {
    return this.#inPane('Files', async () => {
      const button = this.page.locator('.files').getByRole('button', { name: path, exact: true });
      if ((await button.count()) === 0) return undefined;
      await button.click();
      return this.page.locator('.files pre').textContent();
    });
  }

  /** The messages of the model's last request, newest first. */
  modelInput() {
    return this.#inPane('Model input', async () =>
      (await this.page.locator('.request pre').allTextContents()).join('\n'),
    );
  }

  async #inPane(name, read) {
    const tabs = this.page.locator('.tabs');
    await this.press(name, tabs);
    const result = await read();
    await this.press('Conversation', tabs);
    return result;
  }
}
