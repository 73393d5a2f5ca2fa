import { z } from "zod";
import { publicRoute, type Route } from "../route.js";

export const OPERATION_ROUTES: readonly Route[] = [
  publicRoute({
    name: "service.health",
    method: "GET",
    path: "/health",
    summary: "Whether the process is alive",
    reply: z.object({ status: z.string() }),
    handle: () => ({ status: "ok" }),
  }),
];
