import { DEFAULT_MAX_PLAN_BYTES } from '../../../host/contract/limits.js';
import { DEFAULT_IDLE_SECONDS, defaultDataDir, type CommandName } from './arguments.js';
import { GALLERY_PORT } from './serve.js';

const OVERVIEW = `Usage: dsh-review-kit <command> [options]

Commands:
  review <file>  Review a Markdown plan in the browser, and print the decision
  start <file>   Begin such a review, print its address, and return at once
  wait <file>    Wait for that review's decision, and print it
  stop <file>    End that review without an answer
  serve          Serve the standalone host and the gallery of elements

Options:
  -h, --help     Show this text, or a command's own
  -v, --version  Show the version`;

const COMMON_OPTIONS = `  --data-dir <folder>   Where data is kept. Default: REVIEW_KIT_DATA, or else the
                        user's data folder. Now: ${defaultDataDir(process.env)}
  -h, --help            Show this text`;

const SHARED_OPTIONS = `  --no-open             Print the address, and open no browser
${COMMON_OPTIONS}`;

const PLAN_OPTIONS = `  --port <number>       Default: any free port
  --max-plan-bytes <n>  The largest plan to open. Default: ${DEFAULT_MAX_PLAN_BYTES}`;

const DECISION = `Standard output gets the decision as one line of JSON, and nothing else:
  {"decision", "comments": [{"quote", "note", "kind", "lines"}], "note"}`;

const EXIT_CODES = `Exit codes:
  0    Accepted, perhaps with notes
  1    Error
  2    Revision requested
  3    Closed without an answer`;

export const ENGLISH_HELP: Record<CommandName | 'overview', string> = {
  overview: OVERVIEW,

  review: `Usage: dsh-review-kit review <file> [options]

Opens a Markdown plan in the browser and waits for a person's decision. Run it
again on the revised file, and they see what changed beside their last comments.
In a shell that shows output only when a command returns, use start and wait.

${DECISION}

Options:
${PLAN_OPTIONS}
${SHARED_OPTIONS}

${EXIT_CODES}
  130  Stopped with Ctrl+C`,

  start: `Usage: dsh-review-kit start <file> [options]

Begins the review of a Markdown plan in the background, and prints its address.
Give that to the person, then get their decision with wait. If the file is
already under review, it prints the same address again.

Options:
${PLAN_OPTIONS}
  --idle-timeout <s>    End after this many seconds with no page open.
                        Default: ${DEFAULT_IDLE_SECONDS}
${SHARED_OPTIONS}`,

  wait: `Usage: dsh-review-kit wait <file> [options]

Waits for the decision of the review that start began. The review goes on if
this is interrupted, and running it again gives the same decision.

${DECISION}

Options:
  --timeout <s>         Give up after this many seconds. Default: never
${COMMON_OPTIONS}

${EXIT_CODES}
  4    No decision yet: run it again`,

  stop: `Usage: dsh-review-kit stop <file> [options]

Ends the review that start began, without an answer. Any draft is kept.

Options:
${COMMON_OPTIONS}`,

  serve: `Usage: dsh-review-kit serve [options]

Serves the standalone host and the gallery of elements on 127.0.0.1, and prints
the address with its token. Ctrl+C stops it.

Options:
  --port <number>       0 for any free port. Default: PORT, or else ${GALLERY_PORT} if free
${SHARED_OPTIONS}

The observer's model is set by REVIEW_KIT_MODEL_URL, REVIEW_KIT_MODEL and
REVIEW_KIT_MODEL_KEY.`,
};
