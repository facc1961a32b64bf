import { isLimit, type HostOptions } from '../../../host/create-host.js';

export interface Config {
  /** The largest plan file that is read. By default 2,000,000. */
  maxPlanBytes?: number;
  /** How many characters of memories a session is given. By default 4,000. */
  memoryBudget?: number;
  /** The Edge, Chrome or Chromium that prints reviews, or false for Markdown only. By default it is looked for. */
  pdfBrowser?: string | false;
}

/** A bad value is reported and left out, since throwing would stop DSH from starting. */
export function optionsOf(config: Config, report: (problem: string) => void): Omit<HostOptions, 'dataDir'> {
  function checked<Name extends keyof Config>(
    name: Name,
    isValid: (value: unknown) => boolean,
    wanted: string,
  ): Config[Name] | undefined {
    const value = config[name];
    if (value === undefined || isValid(value)) return value;
    report(`${name} must be ${wanted}, so ${JSON.stringify(value)} is ignored.`);
    return undefined;
  }
  const isBrowser = (value: unknown): boolean => value === false || (typeof value === 'string' && value !== '');
  return {
    maxPlanBytes: checked('maxPlanBytes', isLimit, 'a positive whole number'),
    memoryBudget: checked('memoryBudget', isLimit, 'a positive whole number'),
    print: { browser: checked('pdfBrowser', isBrowser, 'a path or false') },
  };
}
