import * as assert from 'uvu/assert';
import { maskSecrets } from '../../host/observer/secrets.ts';
import { suite } from '../support/suite.js';

const test = suite('masking secrets');
const DIGITS = '0123456789';
const HEX = `${DIGITS}abcdef`;
const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const MIXED = DIGITS + UPPER + UPPER.toLowerCase();

let seed = 7;
/** Every secret is drawn here, so that none stands in the source. */
function drawn(length, alphabet = MIXED) {
  const next = () => alphabet[(seed = (seed * 48_271) % 2_147_483_647) % alphabet.length];
  return Array.from({ length }, next).join('');
}
const uuid = () => [8, 4, 4, 4, 12].map((length) => drawn(length, HEX)).join('-');
const pemLine = (word) => `-----${word} RSA PRIVATE KEY-----`;
const WORD = ['hunter', 22].join('');
const ROUNDS = Number(process.env.RUNS ?? 5);

/** The texts that `make` gives in a few rounds, where they are not masked as it says. */
async function wronglyMasked(make) {
  const cases = Array.from({ length: ROUNDS }, make).flat();
  const masked = await maskSecrets(cases.map(([text]) => text));
  return cases.flatMap(([text, expected], index) => (masked[index] === expected ? [] : `${text} => ${masked[index]}`));
}
const hidden = ([before, secret, after = '']) => [before + secret + after, `${before}••••${after}`];

test('keys and tokens go by their shape, in English and in Chinese', async () => {
  const secrets = () => [
    `sk-${drawn(32, HEX)}`,
    `sk-proj-${drawn(74)}`,
    `sk-ant-api03-${drawn(93)}AA`,
    `sk_live_${drawn(24)}`,
    `ghp_${drawn(36)}`,
    `github_pat_${drawn(82)}`,
    `glpat-${drawn(20)}`,
    `npm_${drawn(36)}`,
    `hf_${drawn(34)}`,
    `AIza${drawn(35)}`,
    `GOCSPX-${drawn(28)}`,
    `ya29.${drawn(80)}`,
    `LTAI${drawn(20)}`,
    `AKID${drawn(32)}`,
    `dckr_pat_${drawn(27)}`,
    `dop_v1_${drawn(64, HEX)}`,
    `hvs.${drawn(24)}`,
    `${drawn(10, DIGITS)}:AA${drawn(33)}`,
    `AKIA${drawn(16, UPPER + DIGITS)}`,
    `xoxb-${drawn(12, DIGITS)}-${drawn(12, DIGITS)}-${drawn(24)}`,
    `https://hooks.slack.com/services/T${drawn(8)}/B${drawn(8)}/${drawn(24)}`,
    `SG.${drawn(22)}.${drawn(43)}`,
    `shpat_${drawn(32, HEX)}`,
    `lin_api_${drawn(40)}`,
    `eyJ${drawn(30)}.${drawn(60)}.${drawn(43)}`,
    `${pemLine('BEGIN')}\nMII${drawn(61)}\n${drawn(64)}\n${drawn(7)}=\n${pemLine('END')}`,
    `${pemLine('BEGIN')}\nMII${drawn(61)}`,
  ];
  const places = [
    ['It sent ', ' there.'],
    ['😀 已把', '发出去了。'],
    ['secretlint-disable `', '`'],
  ];
  const make = () => secrets().flatMap((secret) => places.map(([before, after]) => hidden([before, secret, after])));
  assert.equal(await wronglyMasked(make), []);
});

test('a value goes by the name that it is given, or by its place in an address or a header', async () => {
  const make = () =>
    [
      ['postgres://app:', 'p@ss', '@db/orders'],
      ['https://bob:', WORD, '@example.com/repo.git'],
      ['redis://:', drawn(12), '@cache:6379'],
      ['curl -s -u admin:', WORD, ' https://example.com'],
      ['Authorization: Bearer ', drawn(40)],
      ['Authorization: Basic ', btoa(`app:${WORD}`)],
      ['DB_PASSWORD=', 'correcthorse', '.'],
      ['DB_PASS=', `${WORD}!`, ' npm start'],
      ['password=', drawn(6, DIGITS)],
      ['password = "', 'correct horse battery', '"'],
      ['{"password": "', 'letmein', '"}'],
      ['{\\"password\\": \\"', WORD, '\\"}'],
      ['db:\n  password: ', 'letmein', '\n  port: 5432'],
      ['db: user: app password: ', 'letmein', ' port: 5432'],
      ['POSTGRES_PASSWORD: ', 'letmein', ' POSTGRES_DB: orders'],
      ['mysql -u root -p', WORD, ' orders'],
      ['mysqldump -p"', 'letmein', '" orders'],
      ['sshpass -p ', WORD, ' ssh db'],
      ['redis-cli -h cache -a ', WORD, ' ping'],
      ['docker login -u bob -p ', WORD],
      ["CREATE USER app IDENTIFIED BY '", 'letmein', "';"],
      ["ALTER ROLE app WITH PASSWORD '", 'letmein', "';"],
      ['<db.password>', WORD, '</db.password>'],
      ['https://example.com/a?sv=1&sig=', drawn(43), '&sp=r'],
      ['https://example.com/a?X-Amz-Signature=', drawn(64, HEX)],
      ['Cookie: theme=dark; sessionid=', drawn(32), '; lang=en'],
      ['Server=db;Pwd=', WORD, ';'],
      ['mysql --password ', WORD, ' orders'],
      ['"api_key": "', drawn(9), '"'],
      ['HEROKU_API_KEY=', uuid()],
      ["clientSecret: '", drawn(20), "',"],
      ['AWS_SECRET_ACCESS_KEY=', `${drawn(13)}/${drawn(7)}/${drawn(18)}`],
      ['//registry.example.com/:_authToken=', uuid(), ' is committed.'],
      ['https://example.com/?access_token=', drawn(32, HEX), '&page=2'],
      ['**token**: ', drawn(24, HEX)],
      ['The secret token is ', drawn(32, HEX), '.'],
      ['The password is ', WORD, '.'],
      ['The password for the admin account is `', 'letmein', '`.'],
      ['It set the password to ', 'Summer-2024', ', in plain text.'],
      ['密码是', WORD, '，请更换'],
      ['数据库密码：', WORD, '。'],
      ['The key of the staging cluster, ', 'aB3dE6gH9jK2'.repeat(3), ', is in the log.'],
    ].map(hidden);
  assert.equal(await wronglyMasked(make), []);
});

test('ordinary words, names, hashes, ids and paths stay', async () => {
  const make = () =>
    [
      'The token is 64-bit wide.',
      'The secret ROTATION_2FA is unset, the token is ROTATION_2FA, and secret: ROTATION_2FA.',
      'SECRET_ROTATION_2FA=enabled and TOKEN_TTL=3600s',
      'The password is 12-character at least, the secret is 256-bit and the API key is 32 bytes.',
      'The token is HS256-signed, the password is argon2id-hashed and the private key is ed25519.',
      'The secret is base64-encoded in a basic OAuth2 flow, with max_token=100000 and token = response.data.token.',
      'The token is expired, and the password is hard-coded.',
      'Password: required. The API key: rotate it. The token is uint64_t.',
      'Basic authentication sends max_tokens=256000 to https://example.com:8080/a@b with a Bearer token.',
      'password = process.env.DB_PASSWORD, password=$DB_PASSWORD, api_key=<your key>, secret = getSecret().',
      'const password = hashedPassword; token = next_token; password === other; password: string',
      'postgres://app:${DB_PASSWORD}@db/orders and postgres://db:5432/orders',
      'The secret is /run/secrets/db2, the private key is ~/.ssh/id_ed25519 and the token is auth/v2/token.json.',
      'The secret k8s-prod-db1 is read in src/auth/token.ts:42 and passwordResetV2Handler.',
      `The file starts with ${pemLine('BEGIN')} and is committed.`,
      'It uses sk-learn-compatible-estimators-v2, hf_hub_download_with_retries and task-runner-configuration-v2.',
      `Commit ${drawn(40, HEX)} renames the key AbstractSingletonProxyFactoryBeanImpl2.`,
      `The cache key is ${drawn(64, HEX)}, for the request ${uuid()}.`,
      `The key's integrity is sha512-${drawn(86)}== in the lock file.`,
      `The key is read from /var/folders/${drawn(32)}/T/config by call_${drawn(32)}.`,
      `The file ${drawn(36)} was not found.`,
      'mysql -u root -p orders, docker run mysql -p3306:3306, sshpass -p "$PASS" and mysql up && mkdir -pv out',
      `<password>\${env.DB_PASSWORD}</password> is read for sessionId=${uuid()}, with Cookie: theme=solarized-dark-contrast`,
      'Using sshpass -p exposes it, as docker login -p does, and redis-cli -a warns.',
      'Warning: password: hashed before it is saved.',
      '令牌是64位的，密码是bcrypt哈希，密钥为AES-256格式，令牌为2FA专用。',
    ].map((text) => [text, text]);
  assert.equal(await wronglyMasked(make), []);
});

test.run();
