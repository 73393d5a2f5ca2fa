import { listPullRequests, pullRequestPage } from "../../../workspace/checks/views.js";
import { type Route, route, pageNamed } from "../route.js";

export const PULL_REQUEST_ROUTES: readonly Route[] = [
  route("GET /workspaces/:id/pull-requests", async ({ service, workspace, query }) =>
    pageNamed("pull_requests", await listPullRequests(service.database, workspace, query)),
  ),
  route("GET /pull-requests/:id", ({ service, params }) =>
    pullRequestPage(service.database, params.id),
  ),
];
