export { createHost, type Host, type HostOptions } from './create-host.js';
export { admitSameSite, admitWithToken, type Admission } from './http/admission.js';
export { nodeListener } from './http/node-listener.js';
export type { Route } from './http/route.js';
export type { AgentPort, Ports, QuestionOutcome, WorkspacePort } from './ports.js';
export { encodeDecision, type AgentNote, type Answer, type OpenQuestion } from './contract/answer.js';
export type { DecisionComment, PlanDecision, Verdict } from './contract/decision.js';
export { KitError, type ErrorCode } from './contract/errors.js';
export type { Diagnosis, FeatureId, OffReason, Seam, Settings, Status } from './contract/status.js';
