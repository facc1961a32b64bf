const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const ALLOWED_SCHEMES = new Set(['http', 'https', 'mailto']);

/** Whether untrusted text may link here: http, https, mailto, a fragment or a relative address. */
export function isAllowedLink(url: string): boolean {
  // Browsers skip control characters and spaces while they read a scheme.
  // eslint-disable-next-line no-control-regex
  const scheme = SCHEME.exec(url.replace(/[\u0000-\u0020]/g, ''))?.[1];
  return scheme === undefined || ALLOWED_SCHEMES.has(scheme.toLowerCase());
}
