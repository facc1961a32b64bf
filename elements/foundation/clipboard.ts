import type { ReactiveControllerHost } from 'lit';
import { focusedElement } from './focus.js';

const RESULT_MS = 2000;

/** The Clipboard API is absent on plain http, as when DSH is reached over a LAN. */
function copyThroughSelection(text: string): boolean {
  const focused = focusedElement();
  const field = Object.assign(document.createElement('textarea'), { value: text });
  field.style.cssText = 'position:fixed;opacity:0';
  document.body.append(field);
  field.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const copied = document.execCommand('copy');
  field.remove();
  focused?.focus();
  return copied;
}

/** WebKit takes a write only during the click, so text that is still on its way is handed over as a promise. */
function write(text: string | Promise<string>): Promise<void> {
  if (typeof text === 'string') return navigator.clipboard.writeText(text);
  const type = 'text/plain';
  return navigator.clipboard.write([new ClipboardItem({ [type]: text.then((ready) => new Blob([ready], { type })) })]);
}

/** Resolves to whether the text reached the clipboard. */
async function copyText(text: string | Promise<string>): Promise<boolean> {
  try {
    await write(text);
    return true;
  } catch {
    return copyThroughSelection(await text);
  }
}

/** Copies text, and holds what its button should say for a moment afterwards. */
export class CopyController {
  state: 'copy' | 'copied' | 'copyFailed' = 'copy';

  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: Pick<ReactiveControllerHost, 'requestUpdate'>) {}

  async copy(text: string | Promise<string>): Promise<void> {
    const isCopied = await copyText(text);
    this.#show(isCopied ? 'copied' : 'copyFailed');
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#show('copy'), RESULT_MS);
  }

  #show(state: CopyController['state']): void {
    this.state = state;
    this.host.requestUpdate();
  }
}
