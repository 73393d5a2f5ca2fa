// The same operations for every kind of record: one of many under a key, or a workspace's only one.
/* eslint-disable @typescript-eslint/explicit-function-return-type -- The inferred types are the contract. */
import { z } from "zod";
import { id, timestamp, pageQuery, page } from "../fields.js";
import { ROLES, operation } from "../operation.js";
import { forgiving } from "../rules/as-meant.js";
import { endingSchema } from "../rules/decision.js";
import { keySchema } from "../rules/fields.js";
import * as kinds from "../rules/kinds.js";

/** Whose records they are. `prefix` starts the names of the operations. */
const HOLDERS = {
  "/workspaces/:id": {
    prefix: "",
    read: { roles: ROLES, scope: "workspace" },
    write: { roles: ["admin"], scope: "workspace" },
  },
  "/organization": {
    prefix: "organization_",
    read: { roles: ROLES, scope: "token" },
    write: { roles: ["admin"], scope: "organization" },
  },
} as const;

type Holder = keyof typeof HOLDERS;

const approve = z.boolean().default(false).describe("Approve the new version at once.");

export function recordReply<Content>(kind: kinds.Kind<Content>) {
  return z.object({
    id,
    key: z.string(),
    workspace_id: id.nullable().describe("Null for the organization's own."),
    version: id,
    status: z.enum(Object.values(kind.statuses)).describe("Of this version."),
    approved_version: id.nullable().describe("The version that is in force."),
    content: kind.schema,
    approved_content: kind.schema
      .nullable()
      .describe("Of the version in force, where that is an earlier one."),
    ends: endingSchema,
    author: z.string(),
    created_at: timestamp,
    approved_by: z.string().nullable(),
    approved_at: timestamp.nullable(),
  });
}

/** Without `:key` it is the only record of its kind, whose key is the kind's name. */
function record<Whose extends Holder, Rest extends string, Content>(
  holder: Whose,
  rest: Rest,
  kind: kinds.Kind<Content>,
) {
  const { prefix, read, write } = HOLDERS[holder];
  const path = `${holder}/${rest}` as const;
  const name = prefix + kind.name;
  const noun = kind.title ? `a ${kind.name}` : `the ${kind.name.replace("_", " ")}`;
  const reply = recordReply(kind);
  const verdict = <Verb extends string>(verb: Verb, summary: string) =>
    operation({
      name: `${name}.${verb}`,
      endpoint: `POST ${path}/${verb}`,
      summary: `${summary} ${noun}`,
      access: write,
      body: z.strictObject({
        version: id.describe("The newest version that the caller has seen."),
        ends: z
          .object({ key: z.string(), version: id })
          .nullish()
          .describe(
            "The `ends` that the caller has seen. An approval that would end more is refused.",
          ),
      }),
      reply,
    });
  const operations = [
    operation({
      name: `${name}.get`,
      endpoint: `GET ${path}`,
      summary: `Read ${noun} at its newest version`,
      access: read,
      reply,
    }),
    operation({
      name: `${name}.edit`,
      endpoint: `PUT ${path}`,
      summary: `Draft a new version of ${noun}`,
      access: write,
      body: z.strictObject({
        version: z.int().min(0).default(0).describe("The version edited; 0 for a new record."),
        content: forgiving(kind.schema),
        approve,
      }),
      reply,
    }),
    operation({
      name: `${name}.versions`,
      endpoint: `GET ${path}/versions`,
      summary: `List the versions of ${noun}, newest first`,
      access: read,
      query: pageQuery,
      reply: page({ versions: z.array(reply) }),
    }),
    verdict("approve", "Put in force the draft of"),
    verdict("reject", "Turn down the draft of"),
    verdict("retire", "Take out of force"),
  ];
  return { path, kind, operations };
}

function collection<Whose extends Holder, Plural extends string, Content>(
  holder: Whose,
  plural: Plural,
  kind: kinds.Kind<Content>,
) {
  const { prefix, read, write } = HOLDERS[holder];
  const path = `${holder}/${plural}` as const;
  const name = prefix + kind.name;
  const reply = recordReply(kind);
  const list = { [plural]: z.array(reply) } as Record<Plural, z.ZodArray<typeof reply>>;
  const operations = [
    operation({
      name: `${name}.list`,
      endpoint: `GET ${path}`,
      summary: `List ${plural}, each at its newest version`,
      access: read,
      query: pageQuery.extend({ status: z.enum(Object.values(kind.statuses)).optional() }),
      reply: page(list),
    }),
    operation({
      name: `${name}.create`,
      endpoint: `POST ${path}`,
      summary: `Draft a ${kind.name}`,
      access: write,
      body: z.strictObject({ key: keySchema.optional(), content: forgiving(kind.schema), approve }),
      status: 201,
      reply,
    }),
  ];
  return { path, plural, kind, operations, member: record(holder, `${plural}/:key`, kind) };
}

export const COLLECTIONS = [
  collection("/organization", "policies", kinds.POLICY),
  collection("/organization", "skills", kinds.SKILL),
  collection("/workspaces/:id", "policies", kinds.POLICY),
  collection("/workspaces/:id", "skills", kinds.SKILL),
  collection("/workspaces/:id", "decisions", kinds.DECISION),
  collection("/workspaces/:id", "missions", kinds.MISSION),
];

export const RECORDS = [
  ...COLLECTIONS.map(({ member }) => member),
  record("/workspaces/:id", "constitution", kinds.CONSTITUTION),
  record("/workspaces/:id", "skill-router", kinds.SKILL_ROUTER),
  record("/workspaces/:id", "profile", kinds.PROFILE),
];

const HOMES = [...COLLECTIONS, ...RECORDS];

export const RECORD_OPERATIONS = HOMES.flatMap(
  ({ operations }): (typeof HOMES)[number]["operations"][number][] => operations,
);

export type CollectionPath = (typeof COLLECTIONS)[number]["path"];
export type RecordPath = (typeof RECORDS)[number]["path"];
