import { describeApi } from "../../../protocol/openapi.js";
import { type Route, route } from "../route.js";
import { AGENT_ROUTES } from "./agent.js";
import { BRAIN_ROUTES } from "./brain.js";
import { BRIEF_ROUTES } from "./briefs.js";
import { CONNECTION_ROUTES } from "./connections.js";
import { INDEX_ROUTES } from "./indexes.js";
import { OPERATION_ROUTES } from "./operations.js";
import { ORGANIZATION_ROUTES } from "./organizations.js";
import { OVERSIGHT_ROUTES } from "./oversight.js";
import { PULL_REQUEST_ROUTES } from "./pull-requests.js";
import { RECORD_ROUTES } from "./records.js";
import { REPOSITORY_ROUTES } from "./repositories.js";
import { RULE_ROUTES } from "./rules.js";
import { SESSION_VIEW_ROUTES } from "./session-views.js";
import { TOKEN_ROUTES } from "./tokens.js";
import { WEBHOOK_ROUTES } from "./webhooks.js";
import { WORKSPACE_ROUTES } from "./workspaces.js";

let document: Record<string, unknown> | undefined;

export const ROUTES: readonly Route[] = [
  route("GET /openapi.json", () => (document ??= describeApi())),
  ...OPERATION_ROUTES,
  ...TOKEN_ROUTES,
  ...ORGANIZATION_ROUTES,
  ...WORKSPACE_ROUTES,
  ...REPOSITORY_ROUTES,
  ...WEBHOOK_ROUTES,
  ...INDEX_ROUTES,
  ...BRIEF_ROUTES,
  ...RECORD_ROUTES,
  ...RULE_ROUTES,
  ...BRAIN_ROUTES,
  ...AGENT_ROUTES,
  ...SESSION_VIEW_ROUTES,
  ...OVERSIGHT_ROUTES,
  ...PULL_REQUEST_ROUTES,
  ...CONNECTION_ROUTES,
];
