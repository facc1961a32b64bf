import { CommandLanguage } from './command-language.js';
import type { DeclaredFeature } from './contract/features.js';
import { isLacking, withDiagnosis, type Diagnosis } from './contract/status.js';
import { listProblems } from './contract/wording/problems.js';
import type {
  AgentTool,
  CommonOptions,
  Feature,
  FeatureCommand,
  FeatureOptions,
  Part,
  PersonCommand,
} from './feature.js';
import { ChangeFeed } from './http/change-feed.js';
import type { Route } from './http/route.js';
import type { Ports } from './ports.js';
import { runWorded } from './run-worded.js';
import { Sessions } from './sessions/index.js';
import { serveGoneSessions } from './settings/gone-sessions.js';
import { createSettings, type SettingsFeature } from './settings/index.js';
import type { SessionRecords, Storage } from './storage/collection.js';
import { Problems } from './storage/problems.js';

/** Gives the ports. An adapter that keeps records and serves routes of its own uses the host's storage and feed. */
export type Connect = (shared: Pick<CommonOptions, 'storage' | 'changes'>) => { ports: Ports; routes?: Route[] };

/** What the features of one host share, and what they add to it. */
export class Assembly {
  readonly storage: Storage;
  readonly sessions: Sessions;
  readonly settings: SettingsFeature;
  readonly changes = new ChangeFeed();
  readonly routes: Route[];
  readonly tools: AgentTool[] = [];
  readonly commands: PersonCommand[] = [];
  readonly commandLanguage = new CommandLanguage();

  readonly #ports: Ports;
  readonly #parts: Part[] = [];
  readonly #problems = new Problems();
  readonly #lackingPorts: Diagnosis['off'] = {};
  #repairs: Promise<unknown> = Promise.resolve();

  constructor(dataDir: string, connect: Connect) {
    const { changes } = this;
    const { report, withdraw } = this.#problems;
    const stores: SessionRecords[] = [];
    this.storage = {
      dataDir,
      report,
      withdraw,
      enrol: (records) => void stores.push(records),
      onRepair: (repair) => void (this.#repairs = this.#repairs.then(() => repair)),
    };
    const { ports, routes = [] } = connect({ storage: this.storage, changes });
    this.#ports = ports;
    this.sessions = new Sessions(ports, report);
    const unusedOptions = ports.guidance?.lacksPlanMode ? ['nativePlanReview' as const] : undefined;
    this.settings = createSettings(this.storage, changes, () => this.#diagnose(), unusedOptions);
    this.routes = [
      ...routes,
      ...changes.routes,
      ...this.settings.routes,
      ...serveGoneSessions({ stores, sessions: ports.sessions, changes, parts: this.#parts }),
      ...this.commandLanguage.routes,
    ];
  }

  /** Builds a feature behind its switch, and takes on its routes, tools and commands. */
  add<Built extends Feature>(declared: DeclaredFeature, create: (options: FeatureOptions) => Built): Built {
    const { id } = declared;
    const lacking = declared.ports.find((name) => !this.#ports[name]);
    if (lacking) this.#lackingPorts[id] = { kind: 'seam-missing', seam: lacking };
    const whyOff: FeatureOptions['whyOff'] = () => this.settings.whyOff(id);
    const isOn = (): boolean => whyOff() === undefined;
    const requireOn = (): void => this.settings.require(id);
    const feature = this.addCommon((common) => create({ ...common, isOn, whyOff, requireOn }));
    for (const tool of feature.tools ?? []) this.tools.push({ ...tool, feature: id });
    for (const offered of feature.commands ?? []) {
      const command: FeatureCommand = {
        ...offered,
        async run(...input) {
          if (isLacking(whyOff())) requireOn();
          return offered.run(...input);
        },
      };
      const run: PersonCommand['run'] = (input, sessionId, language = this.commandLanguage.named) =>
        runWorded(command, input, sessionId, language ?? 'en');
      this.commands.push({ ...command, feature: id, run });
    }
    return feature;
  }

  /** Builds a part that has no switch, and takes on its routes. */
  addCommon<Built extends Part>(create: (options: CommonOptions) => Built): Built {
    const { storage, sessions, changes } = this;
    const part = create({ storage, sessions, changes, ports: this.#ports });
    this.#parts.push(part);
    this.routes.push(...part.routes);
    return part;
  }

  async close(): Promise<void> {
    await Promise.all([this.sessions, this.settings, ...this.#parts].map((part) => part.close()));
    await this.#repairs;
  }

  #diagnose(): Diagnosis {
    const runtime = this.#ports.diagnose?.() ?? { seams: [], off: {}, problems: [] };
    const found = { seams: [], off: this.#lackingPorts, ...listProblems(this.#problems.list()) };
    return withDiagnosis(runtime, found);
  }
}
