import type { Route } from "../../route.js";

export const GOVERNANCE_ROUTES: readonly Route[] = [];
