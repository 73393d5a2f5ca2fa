import type { Route } from "../../route.js";
import { ENTRY_ROUTES } from "./entries.js";
import { PROPOSAL_ROUTES } from "./proposals.js";

export const BRAIN_ROUTES: readonly Route[] = [...PROPOSAL_ROUTES, ...ENTRY_ROUTES];
