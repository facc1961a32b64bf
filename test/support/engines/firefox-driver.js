// What Playwright cannot do in a stock Firefox by itself. It has no public way to add any of it.

const MAX_BODY_BYTES = 20_000_000;
const NAVIGABLES = `ChromeUtils.importESModule('chrome://remote/content/shared/NavigableManager.sys.mjs').NavigableManager`;

const internalsOf = (object) => object._connection.toImpl(object);

/** Playwright emulates media with a command that Firefox ESR lacks. This sets what Firefox's own tools set. */
function emulateMedia(page, runInBrowser) {
  const { media, colorScheme } = page.emulatedMedia();
  const overrides = {
    mediumOverride: media === 'print' ? media : '',
    prefersColorSchemeOverride: colorScheme === 'dark' ? 'dark' : 'light',
  };
  const tab = `${NAVIGABLES}.getBrowsingContextById('${page.delegate._session.sessionId}')`;
  return runInBrowser(`void Object.assign(${tab}, ${JSON.stringify(overrides)})`);
}

async function bodyOf(session, { request, bodySize }) {
  if (!bodySize) return null;
  const reply = await session.sendMayFail('network.getData', { request, dataType: 'request' });
  return reply ? Buffer.from(reply.bytes.value, reply.bytes.type === 'base64' ? 'base64' : 'utf8') : null;
}

/** Playwright never asks for a request's body. This does, and holds the page's network events back until it is there. */
function revealRequestBodies({ delegate: { _session: session }, frameManager }) {
  const emit = session.emit.bind(session);
  const requestStarted = frameManager.requestStarted.bind(frameManager);
  let lastEvent = Promise.resolve();
  let body = null;
  session.emit = (method, event) => {
    if (!method.startsWith('network.')) return emit(method, event);
    lastEvent = lastEvent.then(async () => {
      if (method === 'network.beforeRequestSent') body = await bodyOf(session, event.request);
      emit(method, event);
    });
  };
  frameManager.requestStarted = (request, route) => requestStarted(Object.assign(request, { _postData: body }), route);
}

/** Playwright ignores a download that has no id, as Firefox's of a `blob:` link has none. Its address will do. */
function nameDownloads({ delegate: { _session: session } }) {
  for (const method of ['browsingContext.downloadWillBegin', 'browsingContext.downloadEnd'])
    session.prependListener(method, (event) => (event.download ??= event.url));
}

/** Runs in the page. */
function isInSight([, node]) {
  if (!node.isConnected || !node.getBoundingClientRect) return false;
  const { left, top, width, height } = node.getBoundingClientRect();
  return node.contains(node.getRootNode().elementFromPoint(left + width / 2, top + height / 2));
}

/** Playwright would scroll whatever it clicks to the middle of the window, even what is in sight already. */
function scrollOnlyIfNeeded({ delegate }) {
  const scroll = delegate.scrollRectIntoViewIfNeeded.bind(delegate);
  delegate.scrollRectIntoViewIfNeeded = async (handle, rect) =>
    !rect && (await handle.evaluateInUtility(isInSight)) === true ? 'done' : scroll(handle, rect);
}

/**
 * Drops Playwright's own command for media, which would fail the opening of each page. And since a new window costs
 * more than most tests do, a page that is alone is a tab in the window that Firefox starts with.
 */
function adaptCommands(browser, session) {
  const sessions = Object.getPrototypeOf(session);
  const { send } = sessions;
  const isAlone = () => browser.contexts().every((context) => context.pages().length === 0);
  sessions.send = async function (method, parameters) {
    if (method === 'emulation.setMediaFeaturesOverride') return {};
    const isTab = method === 'browsingContext.create' && isAlone();
    return send.call(this, method, isTab ? { ...parameters, type: 'tab' } : parameters);
  };
  browser.once('disconnected', () => (sessions.send = send));
}

/** Applies all of this to every page of a browser. */
export async function completeDriver(browser) {
  const session = internalsOf(browser)._browserSession;
  const { contexts } = await session.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  async function runInBrowser(expression) {
    const target = { context: contexts[0].context };
    const { exceptionDetails } = await session.send('script.evaluate', { expression, target, awaitPromise: false });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
  }
  adaptCommands(browser, session);
  await session.send('network.addDataCollector', { dataTypes: ['request'], maxEncodedDataSize: MAX_BODY_BYTES });

  async function completePage(page) {
    const internals = internalsOf(page);
    revealRequestBodies(internals);
    nameDownloads(internals);
    scrollOnlyIfNeeded(internals);
    internals.delegate.updateEmulateMedia = () => emulateMedia(internals, runInBrowser);
    // Playwright would assign the field's value, after which Enter raises no `change`.
    internals.delegate.rawKeyboard.sendText = (_, text) =>
      page.evaluate((typed) => document.execCommand('insertText', false, typed), text);
    await internals.delegate.updateEmulateMedia();
    return page;
  }

  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    const newPage = context.newPage.bind(context);
    return Object.assign(context, { newPage: async () => completePage(await newPage()) });
  };
}
