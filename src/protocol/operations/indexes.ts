import { z } from "zod";
import { EDGE_KINDS } from "../../model/links.js";
import { USE_KINDS } from "../../model/symbol-facts.js";
import { pageQuery, askedBranch, page, repositoryPath } from "../fields.js";
import { operation, ROLES } from "../operation.js";

const MOST_PATHS = 2_000;

const listQuery = pageQuery.extend({ branch: askedBranch });

const basis = z.object({
  commit: z.string().nullable(),
  branch: z.string().nullable(),
  warnings: z.array(z.string()),
});

const dependent = z.object({
  path: z.string(),
  distance: z.int(),
  through: z.string(),
  through_repository: z.string().optional().describe("Given when the step involves another."),
  certain: z.boolean().optional().describe("False when a step of the way is not proven."),
  route: z.string().optional().describe("The route of `through` that it calls."),
});

const state = basis.omit({ warnings: true });

const joinedBasis = basis.extend({
  repository: z.string(),
  repositories: z
    .array(state.extend({ id: z.int(), name: z.string() }))
    .describe("It, and those of its workspace that were joined with it."),
});

const otherRepository = state.extend({ repository: z.string() });

const crossings = z.array(
  otherRepository.extend({
    path: z.string(),
    kinds: z.array(z.enum([...EDGE_KINDS, "route"])),
    names: z.array(z.string()).describe("The packages or routes that make the link."),
    certain: z.boolean(),
  }),
);

const uses = z.array(
  z.object({
    path: z.string(),
    line: z.int(),
    kind: z.enum(USE_KINDS),
    in: z.string().nullable(),
    certain: z.boolean(),
    definition: z.int().nullable().describe("A certain use's position in definitions."),
  }),
);

const unparsed = z.array(z.object({ path: z.string(), reason: z.string() }));

const linkedFiles = z.array(z.object({ path: z.string(), kinds: z.array(z.enum(EDGE_KINDS)) }));

const symbol = z
  .string()
  .min(1)
  .max(500)
  .describe("name, Container.name, or a route: GET /articles");

const definingFile = repositoryPath
  .optional()
  .describe("The file or folder that defines the symbol, to pick among namesakes.");

const definitions = z.array(
  z.object({
    path: z.string(),
    name: z.string(),
    kind: z.string(),
    line: z.int(),
    container: z.string().nullable(),
    repository: z.string().optional().describe("Given when another repository defines it."),
  }),
);

export const INDEX_OPERATIONS = [
  operation({
    name: "index.files",
    endpoint: "GET /repositories/:id/files",
    summary: "List the indexed files",
    access: { roles: ROLES, scope: "repository" },
    query: listQuery,
    reply: page({
      ...basis.shape,
      files: z.array(z.object({ path: z.string(), language: z.string(), lines: z.int() })),
      total: z.int(),
    }),
  }),
  operation({
    name: "index.skipped",
    endpoint: "GET /repositories/:id/skipped",
    summary: "List the files that were left out, and why; the only route that names secret files",
    access: { roles: ["admin"], scope: "repository" },
    query: listQuery,
    reply: page({
      ...basis.shape,
      skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
      total: z.int(),
    }),
  }),
  operation({
    name: "index.graph",
    endpoint: "GET /repositories/:id/graph",
    summary: "Read the module graph between a folder's children",
    access: { roles: ROLES, scope: "repository" },
    isQueued: true,
    query: z.object({ folder: repositoryPath.default(""), branch: askedBranch }),
    reply: basis.extend({
      folder: z.string(),
      nodes: z.array(
        z.object({
          path: z.string(),
          name: z.string(),
          kind: z.enum(["file", "folder", "package"]),
          files: z.int(),
        }),
      ),
      edges: z.array(z.object({ from: z.string(), to: z.string(), count: z.int() })),
      unparsed,
    }),
  }),
  operation({
    name: "index.links",
    endpoint: "GET /repositories/:id/links",
    summary: "List all that one file imports and defines, and all that imports it",
    access: { roles: ROLES, scope: "repository" },
    isQueued: true,
    query: z.object({ path: repositoryPath, branch: askedBranch }),
    reply: joinedBasis.extend({
      path: z.string(),
      imports: linkedFiles,
      imports_read: z.boolean().describe("False if the file's own imports are not known."),
      unresolved: z.array(z.object({ specifier: z.string(), reason: z.string() })),
      importers: linkedFiles,
      uses: crossings.describe(
        "What it imports from other repositories, and the routes that it calls.",
      ),
      used_by: crossings.describe(
        "Its importers in other repositories, and the callers of its routes.",
      ),
      definitions: z.array(definitions.element.omit({ path: true, repository: true })),
      unparsed,
    }),
  }),
  operation({
    name: "index.impact",
    endpoint: "POST /repositories/:id/impact",
    summary: "Find the files and tests that depend on some files or folders, or on a symbol",
    access: { roles: ROLES, scope: "repository" },
    isQueued: true,
    readOnly: true,
    body: z
      .strictObject({
        files: z.array(repositoryPath).max(MOST_PATHS).default([]),
        symbol: symbol.optional(),
        file: definingFile,
        branch: askedBranch,
      })
      .refine(
        ({ files, symbol }) => symbol === undefined || files.length === 0,
        "Give either files or a symbol.",
      ),
    reply: joinedBasis.extend({
      definitions: definitions.optional(),
      ambiguous: z.boolean().optional(),
      files: z.array(z.string()),
      dependents: z.array(dependent),
      tests: z.array(dependent),
      other_repositories: z.array(
        otherRepository.extend({ dependents: z.array(dependent), tests: z.array(dependent) }),
      ),
      complete: z.boolean(),
      unparsed,
    }),
  }),
  operation({
    name: "index.refs",
    endpoint: "POST /repositories/:id/refs",
    summary: "Find every use of a symbol",
    access: { roles: ROLES, scope: "repository" },
    isQueued: true,
    readOnly: true,
    body: z.strictObject({ symbol, file: definingFile, branch: askedBranch }),
    reply: joinedBasis.extend({
      definitions,
      uses,
      other_repositories: z.array(otherRepository.extend({ uses })),
      ambiguous: z.boolean(),
      complete: z.boolean(),
      unparsed,
    }),
  }),
];
