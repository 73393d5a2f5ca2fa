import { type PageRequest, type Page, slicePage } from "../../../platform/control/paging.js";
import type { BrainEntry } from "../../../protocol/rules/brain-entry.js";
import type { BrainPart } from "../../../protocol/rules/brain-parts.js";
import { POLICY } from "../../../protocol/rules/kinds.js";
import {
  confirmedEntries,
  addEntry,
  readEntry,
  editEntry,
  keepEntry,
  removeEntry,
  listProposals,
} from "../../../workspace/brain/entries.js";
import { draftPolicy } from "../../../workspace/brain/policy.js";
import { confirmProposals, rejectProposals } from "../../../workspace/brain/review.js";
import { workspaceRecords } from "../../../workspace/governance/records.js";
import { viewRecord } from "../../../workspace/governance/views.js";
import { type Route, route, pageNamed } from "../route.js";

const PROPOSALS = "/workspaces/:id/brain/proposals";
const ENTRIES = "/workspaces/:id/brain/entries";
const REVIEWS = { confirm: confirmProposals, reject: rejectProposals };

function pageOf<Entry extends BrainEntry>(
  all: readonly Entry[],
  query: PageRequest & { part?: BrainPart },
): Page<Entry> {
  const wanted = all.filter(({ part }) => part === (query.part ?? part));
  return slicePage(wanted, query);
}

export const BRAIN_ROUTES: readonly Route[] = [
  route(`GET ${PROPOSALS}`, async ({ service, workspace, query }) =>
    pageNamed(
      "proposals",
      pageOf(await listProposals(service.database, workspace.id, query.status), query),
    ),
  ),
  ...(["confirm", "reject"] as const).flatMap((verb) => [
    route(
      `POST ${PROPOSALS}/:proposal/${verb}`,
      async ({ service, principal, workspace, params, body }) => {
        const verdict = { ...body, id: params.proposal };
        return (await REVIEWS[verb](service.database, principal, workspace.id, [verdict]))[0]!;
      },
    ),
    route(`POST ${PROPOSALS}/${verb}`, async ({ service, principal, workspace, body }) => ({
      proposals: await REVIEWS[verb](service.database, principal, workspace.id, body.proposals),
    })),
  ]),
  route(
    `POST ${PROPOSALS}/:proposal/policy`,
    async ({ service: { database }, principal, workspace, params }) => {
      const policies = workspaceRecords(POLICY, workspace);
      return viewRecord(
        database,
        policies,
        await draftPolicy(database, principal, policies, params.proposal),
      );
    },
  ),
  route(`GET ${ENTRIES}`, async ({ service, workspace, query }) =>
    pageNamed("entries", pageOf(await confirmedEntries(service.database, workspace.id), query)),
  ),
  route(`POST ${ENTRIES}`, ({ service, principal, workspace, body }) =>
    addEntry(service.database, principal, workspace.id, body),
  ),
  route(`GET ${ENTRIES}/:entry`, ({ service, workspace, params }) =>
    readEntry(service.database, workspace.id, params.entry),
  ),
  route(`PATCH ${ENTRIES}/:entry`, ({ service, principal, workspace, params, body }) =>
    editEntry(service.database, principal, workspace.id, params.entry, body),
  ),
  route(`POST ${ENTRIES}/:entry/keep`, ({ service, principal, workspace, params, body }) =>
    keepEntry(service.database, principal, workspace.id, params.entry, body.version),
  ),
  route(`DELETE ${ENTRIES}/:entry`, ({ service, principal, workspace, params, query }) =>
    removeEntry(service.database, principal, workspace.id, params.entry, query.version),
  ),
];
