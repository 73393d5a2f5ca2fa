import type { Route } from "../../route.js";

export const BRAIN_ROUTES: readonly Route[] = [];
