// npm's `prepare` step, which builds when the package is packed or installed from git. It can import nothing that is installed.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { npm_command: command, npm_config_ignore_scripts: ignoresScripts } = process.env;

// Otherwise npm links its temporary clone as the global package, deletes the clone, and reports success.
const { _PACOTE_NO_PREPARE_: inGitClone, npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (inGitClone && isGlobal === 'true' && copies !== 'true') {
  console.error('To install dsh-review-kit globally from git, name its branch #release, or add --install-links.');
  process.exit(1);
}

function needsBuild() {
  // npm 10 runs this step even for `npm pack --ignore-scripts`.
  if (ignoresScripts === 'true') return false;
  // `npm ci` is part of every build, through setup.js. A git install runs `npm install` in its clone.
  if (command === 'ci') return false;
  if (command === 'pack' || command === 'publish') return true;
  // npm prepares a clone twice. This is what a build writes last.
  return !existsSync('dist/types');
}

// Standard output is left to `npm pack`, which prints the tarball's name there.
const finishWith = (line) => process.exit(spawnSync(line, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1);

if (needsBuild()) finishWith('npm run -s build');
// So that an editor, `tsc` and ESLint find the generated files straight after an install.
if (command !== 'pack' && existsSync('node_modules/@custom-elements-manifest/analyzer'))
  finishWith('node scripts/write-generated.js');
