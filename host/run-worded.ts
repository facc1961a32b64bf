import { KitError, messageOf, type Words } from './contract/errors.js';
import { wordsOf } from './contract/wording/index.js';
import type { FeatureCommand } from './feature.js';

/** A runtime shows a command's error by its message, so that must be in the person's language. */
export async function runWorded(
  command: FeatureCommand,
  input: string,
  sessionId: string,
  language: keyof Words,
): Promise<string> {
  try {
    return await command.run(input, sessionId, language);
  } catch (cause) {
    const words = wordsOf(cause);
    if (cause instanceof KitError)
      throw new KitError(cause.code, words[language], { cause, params: cause.params, words });
    // There is nowhere to fold the only clue to a fault that nobody foresaw.
    throw new KitError('INTERNAL', `${words[language]} (${messageOf(cause)})`, { cause, words });
  }
}
