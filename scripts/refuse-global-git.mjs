// npm prepares a package from git with an install of its own, which inherits --global. That one
// fetches no build tools, and would leave a link to a clone that npm then deletes.
const { npm_config_global, npm_config_location, _PACOTE_NO_PREPARE_ } = process.env;
if (_PACOTE_NO_PREPARE_ && (npm_config_global === "true" || npm_config_location === "global")) {
  console.error(
    "npm cannot build a global package from a git URL. Clone it, and run `npm ci && npm install --global .` there.",
  );
  process.exit(1);
}
