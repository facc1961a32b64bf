import type { Span } from './values.js';

const RULE = '@secretlint/secretlint-rule-';
/** These report a whole file or address, or let the text switch the rules off. The password in a URL is found apart. */
const LEFT_OUT = ['gcp', 'basicauth', 'database-connection-string', 'filter-comments'].map((name) => RULE + name);
/** An account's number is no secret. The others have ranges that miss the value's end, and are found by their names. */
const IGNORED = ['AWSAccountID', 'AWSSecretAccessKey', 'Npmrc_authToken', 'PackageJSON_xOauthToken'];

/** No secret can reach across it. */
const BETWEEN = '\n|\n';

/** For each text, the secrets that secretlint's recommended rules know. */
export async function vendorSecretsIn(texts: string[]): Promise<Span[][]> {
  const [{ lintSource }, { rules }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const chosen = rules
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }))
    .filter(({ id }) => !LEFT_OUT.includes(id));
  // The rules pass over a key that follows a letter, and Chinese puts no space before one.
  const content = texts.join(BETWEEN).replace(/[\u0080-\uFFFF]/g, ' ');
  const { messages } = await lintSource({
    source: { content, filePath: 'note.txt', contentType: 'text' },
    options: { config: { rules: chosen }, noPhysicFilePath: true },
  });
  const spans = messages.filter(({ messageId }) => !IGNORED.includes(messageId)).map(({ range }) => range);
  let next = 0;
  return texts.map(({ length }) => {
    const offset = next;
    next += length + BETWEEN.length;
    return spans
      .filter(([start]) => start >= offset && start < next)
      .map(([start, end]) => [start - offset, end - offset]);
  });
}
