import { isSameModel, type ModelChoice } from '../../../../../host/contract/branches/index.js';
import type { SessionEvent } from '../sessions.js';

export interface Permissions {
  preset?: string | undefined;
  sandbox?: string | undefined;
  approval?: string | undefined;
}

/** What a session is set to, by the last event that says so. DSH's services for these differ between releases. */
export class LoggedSettings {
  permissions: Permissions = {};
  inPlanMode = false;
  /** Chosen after the session was made. The header keeps the first. */
  agentPreset: string | undefined;
  /** The model of the last request. */
  usedModel: ModelChoice | undefined;
  /** A choice that no request has used yet. */
  chosenModel: ModelChoice | undefined;

  read({ type, data }: SessionEvent): void {
    switch (type) {
      case 'permission/preset':
        this.permissions = { ...this.permissions, preset: (data as { preset: string }).preset };
        break;
      case 'sandbox/mode':
        this.permissions = { ...this.permissions, sandbox: (data as { mode: string }).mode };
        break;
      case 'approval/policy':
        this.permissions = { ...this.permissions, approval: (data as { policy: string }).policy };
        break;
      case 'plan/mode':
        this.inPlanMode = (data as { active: boolean }).active;
        break;
      case 'agent-preset/selected':
        this.agentPreset = (data as { agentPreset: string }).agentPreset;
        break;
      case 'model/selection':
        this.chosenModel = data as ModelChoice;
        break;
      case 'request/header':
        this.usedModel = (data as { header?: { config: ModelChoice } }).header?.config;
        if (isSameModel(this.usedModel, this.chosenModel)) this.chosenModel = undefined;
    }
  }
}
