import type { Route } from "../../route.js";

export const SESSION_ROUTES: readonly Route[] = [];
