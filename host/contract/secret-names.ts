const SECRET_NAMES = [
  /^\.env|\.env$/i,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/i,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore)$/i,
  /^(?:[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|\.ssh|\.aws|\.gnupg)$/i,
];
const TEMPLATE_NAME = /\.(?:example|sample|template|dist)$/i;

/** Whether a file or folder of this name usually holds secrets. */
export function isSecretName(name: string): boolean {
  return SECRET_NAMES.some((pattern) => pattern.test(name)) && !TEMPLATE_NAME.test(name);
}
