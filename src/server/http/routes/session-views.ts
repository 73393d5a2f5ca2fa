import { slicePage } from "../../../platform/control/paging.js";
import { readNotifier } from "../../../platform/notifications/outbox.js";
import { attentionQueue } from "../../../workspace/sessions/oversight/attention.js";
import {
  timelineOf,
  reportsOf,
  frozenBrief,
} from "../../../workspace/sessions/oversight/history.js";
import { listSessions, sessionPage } from "../../../workspace/sessions/oversight/views.js";
import { type Route, route, pageNamed } from "../route.js";

export const SESSION_VIEW_ROUTES: readonly Route[] = [
  route("GET /workspaces/:id/sessions", async ({ service, workspace, query }) =>
    pageNamed("sessions", await listSessions(service.database, workspace, query)),
  ),
  route("GET /sessions/:id", ({ service, workspace, params }) =>
    sessionPage(service.database, workspace, params.id),
  ),
  route("GET /sessions/:id/timeline", async ({ service, params, query }) =>
    pageNamed("events", await timelineOf(service.database, params.id, query)),
  ),
  route("GET /sessions/:id/reports", async ({ service, params, query }) =>
    pageNamed("reports", await reportsOf(service.database, params.id, query)),
  ),
  route("GET /sessions/:id/brief", ({ service, params, query }) =>
    frozenBrief(service.database, params.id, query.snapshot_id),
  ),
  route("GET /workspaces/:id/attention", async ({ service, workspace, query }) => {
    const all = await attentionQueue(service.database, workspace);
    const notification_error = (await readNotifier(service.database))?.error ?? null;
    return { ...slicePage(all, query), total: all.length, notification_error };
  }),
];
