import { z } from "zod";
import { describeApi } from "../openapi.js";
import { publicRoute, type Route } from "../route.js";
import { BRAIN_ROUTES } from "./brain/index.js";
import { GOVERNANCE_ROUTES } from "./governance/index.js";
import { OPERATION_ROUTES } from "./operations.js";
import { SESSION_ROUTES } from "./sessions/index.js";
import { TOKEN_ROUTES } from "./tokens.js";
import { WORKSPACE_ROUTES } from "./workspaces.js";

let document: Record<string, unknown> | undefined;

const openApi = publicRoute({
  name: "service.describe",
  method: "GET",
  path: "/openapi.json",
  summary: "This document",
  reply: z.looseObject({}),
  handle: () => (document ??= describeApi(ROUTES)),
});

export const ROUTES: readonly Route[] = [
  openApi,
  ...OPERATION_ROUTES,
  ...TOKEN_ROUTES,
  ...WORKSPACE_ROUTES,
  ...GOVERNANCE_ROUTES,
  ...BRAIN_ROUTES,
  ...SESSION_ROUTES,
];
