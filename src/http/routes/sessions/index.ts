import type { Route } from "../../route.js";
import { AGENT_ROUTES } from "./agent.js";
import { CONNECTION_ROUTES } from "./connections.js";
import { OVERSIGHT_ROUTES } from "./oversight.js";
import { VIEW_ROUTES } from "./views.js";

export const SESSION_ROUTES: readonly Route[] = [
  ...AGENT_ROUTES,
  ...VIEW_ROUTES,
  ...OVERSIGHT_ROUTES,
  ...CONNECTION_ROUTES,
];
