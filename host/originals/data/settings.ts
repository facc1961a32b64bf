// The originals' settings are rows in DSH's patch files, which stay when a plugin is removed.
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { OBSERVER_RANGES, type ObserverSettings } from '../../contract/observer/index.js';
import { identifier, wholeIn } from '../../contract/schemas.js';
import { describeIssue } from '../../http/input.js';
import { list, parse, table, type Complain, type Item, type Source } from './source.js';
import { LANGUAGES } from './you-should-know.js';

export interface SettingsTarget {
  adoptMaxPlanBytes(bytes: number): Promise<void>;
  adoptObserverSwitch(isOn: boolean): Promise<void>;
  adoptObserverSettings(settings: Partial<ObserverSettings>): Promise<void>;
}

type Config = Record<string, unknown>;
/** Makes the item for one setting, if the row has it and its value is good. */
type Take = <Value>(
  name: string,
  schema: v.GenericSchema<unknown, Value>,
  adopt: (value: Value) => Promise<void>,
) => Item[];

const PATCH = 'cordis.patch.yml';
const operation = v.object({ insert: v.optional(list, []) });
const row = v.object({ id: v.string(), config: table });

/** The patch files that name a row: the home's, which DSH applies last, then the profiles', latest changed first. */
async function patchesOf(home: string, rowId: string): Promise<string[]> {
  const profiles = await readdir(join(home, 'profiles')).catch(() => []);
  const namesRow = new RegExp(String.raw`\bid["']?\s*:\s*["']?${rowId}(?![\w-])`);
  const found = await Promise.all(
    [PATCH, ...profiles.map((name) => `profiles/${name}/${PATCH}`)].map(async (file) => {
      const text = await readFile(join(home, file), 'utf8').catch(() => '');
      if (!namesRow.test(text.replace(/^\s*#.*/gm, ''))) return [];
      return [{ file, time: file === PATCH ? Infinity : (await stat(join(home, file))).mtimeMs, text }];
    }),
  );
  const configured = await Promise.all(
    found.flat().map(async (each) => ((await configOf(each.text, rowId).catch(() => true)) ? [each] : [])),
  );
  return configured
    .flat()
    .sort((a, b) => b.time - a.time)
    .map(({ file }) => file);
}

/** A later row replaces the whole config of an earlier one. */
async function configOf(text: string, rowId: string): Promise<Config | undefined> {
  const { parse: parseYaml } = await import('yaml');
  // DSH's `!!js` values read as their source text, and are never run.
  const operations = parse(v.nullish(list, []), parseYaml(text, { logLevel: 'error', prettyErrors: false }));
  return operations
    .flatMap((each) => [each, ...(v.is(operation, each) ? v.parse(operation, each).insert : [])])
    .filter((each) => v.is(row, each))
    .findLast(({ id }) => id === rowId)?.config;
}

function takeFrom(config: Config, complain: Complain): Take {
  return (name, schema, adopt) => {
    if (config[name] === undefined) return [];
    const result = v.safeParse(v.object({ [name]: schema }), config);
    if (!result.success) complain(`A setting was not imported: ${describeIssue(result.issues[0])}.`);
    const value = `${name}: ${JSON.stringify(config[name])}`;
    return result.success ? [{ key: name, value, adopt: () => adopt(v.parse(schema, config[name])) }] : [];
  };
}

export function settingsSources(home: string, target: SettingsTarget): Source[] {
  const rowSource = (
    rowId: string,
    itemsOf: (config: Config, complain: Complain) => Item[],
  ): Pick<Source, 'files' | 'read'> => ({
    files: () => patchesOf(home, rowId),
    read: async (text, complain) => ({ items: itemsOf((await configOf(text, rowId)) ?? {}, complain) }),
  });

  function planItems(config: Config, complain: Complain): Item[] {
    const take = takeFrom(config, complain);
    return take('maxPlanBytes', wholeIn([1, Number.MAX_SAFE_INTEGER]), (bytes) => target.adoptMaxPlanBytes(bytes));
  }

  function observerItems(config: Config, complain: Complain): Item[] {
    const { modelMode, provider, model } = config;
    const take = takeFrom({ ...config, model: modelMode === 'custom' ? { provider, model } : undefined }, complain);
    if (modelMode !== undefined && modelMode !== 'custom' && modelMode !== 'follow')
      complain('The model was not imported: modelMode must be "follow" or "custom".');
    const adopt = (settings: Partial<ObserverSettings>): Promise<void> => target.adoptObserverSettings(settings);
    return [
      ...take('language', v.picklist(['auto', 'zh-CN', 'en-US']), (name) =>
        adopt({ language: name === 'auto' ? name : LANGUAGES[name] }),
      ),
      ...take('model', v.object({ provider: identifier, model: identifier }), (chosen) => adopt({ model: chosen })),
      ...take('checkEvery', wholeIn(OBSERVER_RANGES.interval), (interval) => adopt({ interval })),
      ...take('maxChecksPerTurn', wholeIn(OBSERVER_RANGES.checksPerTurn), (checksPerTurn) => adopt({ checksPerTurn })),
      // Last, because a feature that is off imports nothing.
      ...take('enabled', v.boolean(), (isOn) => target.adoptObserverSwitch(isOn)),
    ];
  }

  return [
    { kind: 'planSettings', features: ['planReview'], ...rowSource('plan-review', planItems) },
    { kind: 'observerSettings', features: ['observer'], ...rowSource('dsh-you-should-know', observerItems) },
  ];
}
