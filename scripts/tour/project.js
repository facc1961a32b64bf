// What the scripted agent of `npm run dsh` does in its project.
import { BUCKET, FORGIVING_BUCKET, LIMITED_GATEWAY } from '../../demo/script/project.ts';

const writing = (path, text) => `cat > ${path} <<'END'\n${text}END`;

/** The work on the plan: files are added, changed, moved and deleted, and one is ignored. */
export const WORK = [
  'mkdir -p src/limits',
  writing('src/limits/bucket.ts', BUCKET),
  writing('src/gateway.ts', LIMITED_GATEWAY),
  'rm -f src/throttle.ts',
  'test -e docs/limits.md || mv docs/throttle.md docs/limits.md',
  'chmod +x scripts/roll-out.sh',
  'date >> test.log',
].join('\n');

/** The second turn changes one file, so that a comment on any other stays unchanged. */
export const REWORK = ['mkdir -p src/limits', writing('src/limits/bucket.ts', FORGIVING_BUCKET)].join('\n');
