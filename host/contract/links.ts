const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const WEB_SCHEMES = new Set(['http', 'https', 'mailto']);
/** These only look as if they had a scheme: `C:\src` and `cart.ts:12`. */
const DRIVE_OR_NAME_WITH_LINE = /^(?:[a-z]:(?:[\\/]|%5c)|(?!localhost:|tel:|sms:)[^:]+:L?\d+(?:[:-]L?\d+){0,2}$)/i;

/** Browsers skip control characters and spaces while they read an address. */
function compact(url: string): string {
  // eslint-disable-next-line no-control-regex
  return url.replace(/[\u0000-\u0020]/g, '');
}

function schemeOf(url: string): string | undefined {
  return SCHEME.exec(compact(url))?.[1]?.toLowerCase();
}

/** Whether a browser may follow this link of untrusted text: http, https, mailto or a fragment. */
export function isAllowedLink(url: string): boolean {
  const scheme = schemeOf(url);
  return scheme === undefined ? /^(?:#|\/\/)/.test(compact(url)) : WEB_SCHEMES.has(scheme);
}

/** Whether a link names a file. A browser would look for it on the page's own server. */
export function isFileAddress(url: string): boolean {
  if (isAllowedLink(url) || /^(?:\?|www\.|$)/i.test(compact(url))) return false;
  const scheme = schemeOf(url);
  return scheme === undefined || scheme === 'file' || DRIVE_OR_NAME_WITH_LINE.test(url);
}
