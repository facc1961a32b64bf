const PREFIX = '/apps/review/';

/** Runs in each frame before its scripts, as a preload script does. */
function preload() {
  window.open = () => (window.shellFault('window.open'), null);
  addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
    window.shellFault(`${effectiveDirective} ${blockedURI}`),
  );
  window.shell = {
    async fetch(url, { method, headers, body }) {
      const { bytes, ...init } = await window.shellSend(new URL(url, location).href, { method, headers, body });
      return new Response(
        Uint8Array.from(atob(bytes), (character) => character.charCodeAt(0)),
        init,
      );
    },
  };
}

/**
 * Opens a page as a desktop client would: under a path prefix, with no new windows, and with `shell.fetch`,
 * whose requests leave from Node and so carry no `Origin`, but the token of the printed address.
 * `faults` collects whatever such a client would refuse.
 */
export async function openInShell(context, { origin, hash }, name, editPage = (html) => html) {
  const faults = [];
  const unprefixed = (url) => {
    if (!url.startsWith(origin + PREFIX)) faults.push(`outside the prefix: ${url}`);
    return url.replace(PREFIX, '/');
  };
  await context.route(`${origin}/**`, async (route) => {
    const response = await route.fetch({ url: unprefixed(route.request().url()) });
    const isPage = route.request().isNavigationRequest();
    await route.fulfill({ response, body: isPage ? editPage(await response.text()) : undefined });
  });
  await context.exposeFunction('shellFault', (fault) => faults.push(fault));
  await context.exposeFunction('shellSend', async (url, init) => {
    const response = await fetch(unprefixed(url), {
      ...init,
      headers: { ...init.headers, authorization: `Bearer ${hash.slice(1)}` },
    });
    const bytes = Buffer.from(await response.arrayBuffer()).toString('base64');
    return { bytes, status: response.status, headers: [...response.headers] };
  });
  await context.addInitScript(preload);

  const page = await context.newPage();
  page.on('popup', (popup) => faults.push(`a new window: ${popup.url()}`));
  // A violation in a document that is only being parsed raises no event in the page, but is logged.
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  await page.goto(origin + PREFIX + name);
  return { page, faults };
}
