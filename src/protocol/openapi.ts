import { z } from "zod";
import packageJson from "../../package.json" with { type: "json" };
import { OPERATIONS } from "./endpoints.js";
import { parametersOf } from "./parameters.js";
import {
  partsOf,
  PATH_PARAMETER,
  type Operation,
  isHolding,
  successStatusOf,
} from "./operation.js";
import { problemSchema } from "./problem.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const PROBLEM = {
  "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } },
};
const BUSY = {
  description: "With the code `busy`, too many requests wait, and this one has done nothing",
  headers: { "Retry-After": { description: "In seconds", schema: { type: "integer" } } },
  content: PROBLEM,
};

export function describeApi(): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of OPERATIONS) {
    const { method, path } = partsOf(operation.endpoint);
    const template = path.replace(PATH_PARAMETER, "{$1}");
    paths[template] = { ...paths[template], [method.toLowerCase()]: describeOperation(operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Madebook", version: packageJson.version },
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer", bearerFormat: "vos_…" } },
      schemas: { Problem: jsonSchema(problemSchema, "output") },
    },
  };
}

function describeOperation(operation: Operation): object {
  const { access, body, reply } = operation;
  const scope = access === "public" ? undefined : access.scope;
  return {
    operationId: operation.name,
    summary: operation.summary,
    tags: operation.name.split(".", 1),
    // OpenAPI 3.1 lets a bearer scheme list the roles that it needs; each entry is an alternative.
    security: access === "public" ? [] : access.roles.map((role) => ({ token: [role] })),
    "x-scope": scope && isHolding(scope) ? "workspace" : scope,
    parameters: [
      ...describeParameters("path", parametersOf(operation)),
      ...describeParameters("query", operation.query),
    ],
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { "application/json": { schema: jsonSchema(body, "input") } },
    },
    responses: {
      [successStatusOf(operation)]: {
        description: "Success",
        content: reply && {
          [operation.contentType ?? "application/json"]: { schema: jsonSchema(reply, "output") },
        },
      },
      ...(operation.isQueued && { 503: BUSY }),
      default: { description: "A problem", content: PROBLEM },
    },
  };
}

function describeParameters(place: "path" | "query", fields: z.ZodObject | undefined): object[] {
  if (!fields) return [];
  const { properties = {}, required = [] } = jsonSchema(fields, "input");
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function jsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const described: JsonSchema = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    // A later release may add fields to a reply.
    override: ({ jsonSchema: part }) => {
      if (io === "input") return;
      if (part.additionalProperties === false) delete part.additionalProperties;
      // Stored text is not held to the limits of input: redaction can lengthen it.
      delete part.minLength;
      delete part.maxLength;
    },
  });
  delete described.$schema;
  return described;
}
