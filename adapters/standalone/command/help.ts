import { DEFAULT_MAX_PLAN_BYTES } from '../../../host/contract/limits.js';
import { defaultDataDir, type CommandName } from './arguments.js';
import { GALLERY_PORT } from './serve.js';

const OVERVIEW = `Usage: dsh-review-kit <command> [options]

Commands:
  review <file>  Review a Markdown plan in the browser, and print the decision
  serve          Serve the standalone host and the gallery of elements

Options:
  -h, --help     Show this text, or a command's own
  -v, --version  Show the version`;

const SHARED_OPTIONS = `  --no-open             Print the address, and open no browser
  --data-dir <folder>   Where data is kept. Default: REVIEW_KIT_DATA, or else the
                        user's data folder. Now: ${defaultDataDir(process.env)}
  -h, --help            Show this text`;

const COMMANDS: Record<CommandName, string> = {
  review: `Usage: dsh-review-kit review <file> [options]

Opens a Markdown plan in the browser and waits for a person's decision. Run it
again on the revised file, and they see what changed beside their last comments.

Standard output gets the decision as one line of JSON, and nothing else:
  {"decision", "comments": [{"quote", "note", "kind", "lines"}], "note"}

Options:
  --port <number>       Default: any free port
  --max-plan-bytes <n>  The largest plan to open. Default: ${DEFAULT_MAX_PLAN_BYTES}
${SHARED_OPTIONS}

Exit codes:
  0    Accepted, perhaps with notes
  1    Error
  2    Revision requested
  3    Closed without an answer
  130  Stopped with Ctrl+C`,

  serve: `Usage: dsh-review-kit serve [options]

Serves the standalone host and the gallery of elements on 127.0.0.1, and prints
the address with its token. Ctrl+C stops it.

Options:
  --port <number>       0 for any free port. Default: PORT, or else ${GALLERY_PORT} if free
${SHARED_OPTIONS}

The observer's model is set by REVIEW_KIT_MODEL_URL, REVIEW_KIT_MODEL and
REVIEW_KIT_MODEL_KEY.`,
};

export function helpFor(topic: CommandName | undefined): string {
  return topic ? COMMANDS[topic] : OVERVIEW;
}
