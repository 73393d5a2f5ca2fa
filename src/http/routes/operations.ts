import { sql } from "kysely";
import { z } from "zod";
import { DEFAULT_ORGANIZATION_ID, ROLES } from "../../access/principal.js";
import { Refusal } from "../../control/refusal.js";
import { publicRoute, route, type Route } from "../route.js";

const checks = z.object({ database: z.boolean(), queue: z.boolean(), snapshots: z.boolean() });

/** A worker can serve these too. */
export const OPERATION_ROUTES: readonly Route[] = [
  publicRoute({
    name: "service.health",
    method: "GET",
    path: "/health",
    summary: "Whether the process is alive",
    reply: z.object({ status: z.string() }),
    handle: () => ({ status: "ok" }),
  }),
  publicRoute({
    name: "service.ready",
    method: "GET",
    path: "/ready",
    summary: "Whether the database, the queue and the snapshot store answer",
    reply: z.object({ checks }),
    async handle({ service }) {
      const [database, queue, snapshots] = await Promise.all([
        sql`select 1`.execute(service.database).then(Boolean, () => false),
        service.queue.dispatcher.isReachable(),
        service.storage.isReachable(),
      ]);
      const reply = { checks: { database, queue, snapshots } };
      const away = Object.entries(reply.checks).flatMap(([name, answers]) => (answers ? [] : name));
      if (away.length === 0) return reply;
      throw new Refusal("unavailable", `No answer from: ${away.join(", ")}.`, reply);
    },
  }),
  route({
    name: "service.metrics",
    method: "GET",
    path: "/metrics",
    summary: "Prometheus metrics, for any token of the whole default organization",
    access: { roles: ROLES, scope: "organization" },
    contentType: "text/plain; version=0.0.4",
    reply: z.string(),
    handle({ service, principal }) {
      if (principal.organizationId === DEFAULT_ORGANIZATION_ID)
        return service.metrics.render(service);
      throw new Refusal("forbidden", "This needs a token of the default organization.");
    },
  }),
];
