import { problemOf, type Problem } from '../../../host/contract/wording/problems.js';
import type { Words } from '../../../host/contract/wording/words.js';
import { isLimit, type HostOptions } from '../../../host/create-host.js';

export interface Config {
  /** The largest plan file that is read. By default 2,000,000. */
  maxPlanBytes?: number;
  /** How many characters of memories a session is given. By default 4,000. */
  memoryBudget?: number;
  /** The Edge, Chrome or Chromium that prints reviews, or false for Markdown only. By default it is looked for. */
  pdfBrowser?: string | false;
}

const LIMIT = { en: 'a positive whole number', zh: '正整数' };

/** A bad value is reported and left out, since throwing would stop DSH from starting. */
export function optionsOf(config: Config, report: (problem: Problem) => void): Omit<HostOptions, 'dataDir'> {
  function checked<Name extends keyof Config>(
    name: Name,
    isValid: (value: unknown) => boolean,
    wanted: Words,
  ): Config[Name] | undefined {
    const value = config[name];
    if (value === undefined || isValid(value)) return value;
    const given = JSON.stringify(value);
    report(
      problemOf({
        en: `${name} must be ${wanted.en}, so ${given} is ignored`,
        zh: `${name} 必须是${wanted.zh}，因此已忽略 ${given}`,
      }),
    );
    return undefined;
  }
  const isBrowser = (value: unknown): boolean => value === false || (typeof value === 'string' && value !== '');
  return {
    maxPlanBytes: checked('maxPlanBytes', isLimit, LIMIT),
    memoryBudget: checked('memoryBudget', isLimit, LIMIT),
    print: { browser: checked('pdfBrowser', isBrowser, { en: 'a path or false', zh: '路径或 false' }) },
  };
}
