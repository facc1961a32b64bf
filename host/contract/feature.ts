import type { RouteTable, TypeOnly } from './route.js';

/** Something that an agent runtime may be unable to do. An adapter knows which of its seams each one takes. */
export type Capability = 'sessions' | 'agents' | 'branching' | 'instructions' | 'tools' | 'models';

/** All that the host, the adapters and the page know of a feature before it runs. It is plain data. */
export interface FeatureDeclaration {
  /** The key of its switch in the settings, and of its entry in the status. The switch starts on. */
  id: string;
  /** Further switches, which Settings shows under its own, each with its default. */
  options: Record<string, boolean>;
  /** It calls a model or adds to its requests without a click, so it stays off if its stored switch is lost. */
  actsUnasked: boolean;
  /** It is off in a host that lacks one of these ports. */
  ports: readonly string[];
  /** It is off in a runtime that reports one of these as missing. */
  needs: readonly Capability[];
  /** Its error codes, each with the HTTP status that carries it. */
  errors: Record<string, number>;
  /** The names under which it announces that a page should read again. */
  topics: readonly string[];
  /** Only the type, so that no schema reaches a page's bundle. */
  routes: TypeOnly<RouteTable>;
}

/** The members of all the objects in a union, as one object. */
export type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
