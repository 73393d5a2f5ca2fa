// A folder may import only those before it: in src/, and inside each folder that is listed here.
const ORDER = {
  src: "model engine protocol platform workspace local server agent cli console",
  "src/engine":
    "secrets terms manifests languages conventions sources snapshot indexing graph symbols between changes selection section",
  "src/protocol": "rules sessions operations",
  "src/platform": "settings control access queue forges notifications",
  "src/workspace":
    "repositories governance brain rulebook brief briefing statuses sessions checks notifications",
  "src/server": "threads service backup jobs http in-process",
  "src/agent": "runtime configuration hooks mcp",
};

const WITHOUT_IO = [
  "^src/model/",
  "^src/engine/(secrets|terms|manifests|languages|conventions|graph|symbols|between|selection|section)/",
  "^src/workspace/brief/",
];

const inAnyOf = (parent, folders) => `^${parent}/(${folders.join("|")})/`;

function orderRules([parent, order]) {
  const folders = order.split(" ");
  return [
    ...folders.slice(0, -1).map((folder, position) => ({
      name: `${parent}/${folder} imports one way`,
      from: { path: inAnyOf(parent, [folder]) },
      to: { path: inAnyOf(parent, folders.slice(position + 1)) },
    })),
    {
      name: `every folder of ${parent} is listed`,
      from: {},
      to: { path: `^${parent}/[^/]+/`, pathNot: inAnyOf(parent, folders) },
    },
  ];
}

const RULES = [
  ...Object.entries(ORDER).flatMap(orderRules),
  {
    name: "nothing imports an entry point",
    from: {},
    to: { path: ["^workers/", "^src/index.ts"] },
  },
  {
    name: "the core does no I/O",
    from: { path: WITHOUT_IO },
    to: { path: ["^(node:)?(fs|fs/promises|child_process|net|http|https)$", "^src/platform/"] },
  },
  {
    name: "the console knows only the protocol",
    from: { path: "^src/console/" },
    to: { path: "^src/", pathNot: inAnyOf("src", ["model", "protocol", "console"]) },
  },
  { name: "no cycles", from: {}, to: { circular: true } },
];

export default {
  forbidden: RULES.map((rule) => ({ ...rule, severity: "error" })),
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
