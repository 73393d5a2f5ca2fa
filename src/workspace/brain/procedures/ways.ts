// Tells what a command does, and whether it works from a folder.
import { lockfileIn } from "../../../engine/manifests/lockfile-search.js";
import { append } from "../../../model/lists.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import type { Survey } from "../survey.js";
import { TASKS, TOOLCHAINS, type Task } from "../tables/tasks.js";
import type { Target } from "./targets.js";

/** One way to do a task. */
export interface Way {
  readonly task: Task;
  readonly folder: string;
  readonly command: string;
  /** Empty for a target that calls no known tool. */
  readonly toolchain: string;
  readonly target?: Target;
}

const VARIABLES = /^(?:[A-Z_]+=\S* )+/;
const BY_NAME =
  /^(?:bundle exec |npx )?(npm|pnpm|yarn|bun(?! test)|composer|make|just|task|rake|gulp|tox -e) (?:run(?:-script)? )?([\w:.-]+)(?: --(?: .*)?)?$/;
const BY_PATH = /^(?:(?:uv|poetry) run )?(?:(?:ba)?sh )?([\w.-]*\/[\w./-]+)$/;
/** One program with its arguments: the shell has nothing to expand, redirect or run besides. */
const PLAIN_WORDS = /^(?:[\p{L}\d _@%+=:,./^-]|"[^"!]*"|'[^']*')*$/u;
/** It needs a value from elsewhere, or an earlier step, or runs only some of the tests. */
const NOT_AS_IT_STANDS =
  /[$`<>|{}[\]*\\]|(?<!\/)\.\.\.|::|REDACTED| --?(?:k|run|filter|test|tests(?= [^-])|only|watch|ui|headed|debug|no-run|plt|doc|bench|shard|target|update\S*|help|version|install|init)(?![\w-])/;
/** In CI, an earlier step has done what they skip. */
const AFTER_A_STEP = / --no-(?:build|restore)\b/g;
const EXAMPLE_MESSAGE = / (?:-m|--message)[ =](?:"[^"]*"|'[^']*')/;
const AGAINST_A_SERVER = /integration|acceptance|e2e/i;
const ONLY_CHECKS = / --(?:check|dry-run|verify-no-changes|test)\b/;
const NOT_FOR_DEVELOPERS =
  /secret|key|cert|token|passw|changelog|release|check|verify|watch|test|playwright|authors|^docs?-|^(?:pre|post)/;
/** The package manager runs these by itself. */
const LIFECYCLE = /^(?:(?:pre|post)-?(?:install|build|test|start|dev|update)|prepare)\b/;
const WRAPPERS = { maven: "mvnw", gradle: "gradlew" };

export class Ways {
  private readonly namesByFolder = new Map<string, string[]>();
  private readonly targets: ReadonlyMap<string, Target>;

  constructor(
    private readonly survey: Survey,
    targets: readonly Target[],
  ) {
    this.targets = new Map(
      targets.map((each) => [`${each.runner} ${each.folder} ${each.name}`, each]),
    );
    for (const { path } of survey.index.files)
      append(this.namesByFolder, folderOf(path), nameOf(path));
  }

  ofTarget(target: Target): Way | undefined {
    const { folder, runner, body } = target;
    const name = nameOf(target.name)
      .replace(/\.\w*sh$/, "")
      .replace(/[:_.]/g, "-")
      .toLowerCase();
    const calls = body.flatMap((line) => toolOf(line) ?? []);
    // Whatever its name, a script that only regenerates or migrates does that.
    const upkeep = calls.find(
      ({ task }) => body.length === 1 && TASKS[task].usefulness === "upkeep",
    );
    const byName = (Object.keys(TASKS) as Task[]).findLast((task) => TASKS[task].names.test(name));
    const named = byName === "generate" ? (upkeep?.task ?? byName) : (byName ?? upkeep?.task);
    const isIdle =
      runner === "npm" && /^echo\b|^nux[ti] generate|--watch\b(?!=false)/.test(body[0]!);
    if (!named || isIdle || LIFECYCLE.test(name) || !/^[\w:./-]+$/.test(target.name))
      return undefined;
    if (named === "generate" && NOT_FOR_DEVELOPERS.test(name)) return undefined;
    // Outside a package, a script belongs to something that is deployed.
    if (
      runner === "sh" &&
      folder !== "" &&
      !Object.keys(TOOLCHAINS).some((each) => this.isHome(each, folder))
    )
      return undefined;
    const hasWriter = [":fix", ":write"].some((end) =>
      this.targets.has(`${runner} ${folder} ${target.name}${end}`),
    );
    if (named === "format" && (hasWriter || body.some((line) => ONLY_CHECKS.test(line))))
      return undefined;
    const own = { npm: "npm", composer: "php", rake: "ruby", "tox -e": "python" }[runner];
    const toolchain =
      own ??
      calls[0]?.toolchain ??
      (body.some((line) => /^(?:npm|yarn|pnpm|bun) /.test(line)) ? "npm" : "");
    // A script's bare `pytest` is found only inside the package's environment.
    const isLaunched =
      runner === "rake" ||
      (runner === "sh" && toolchain === "python" && !body.some((line) => / run (?!-m)/.test(line)));
    const words = runner === "gulp" ? `npx ${target.command}` : target.command;
    const command = isLaunched ? this.launched(toolchain, folder, words) : words;
    const task = named === "test" && calls[0]?.task === "e2e" ? "e2e" : named;
    return { task, folder, command, toolchain, target };
  }

  ofCommand(mentioned: string, folder: string): Way | undefined {
    const command = mentioned.replace(AFTER_A_STEP, "");
    const bare = command.replace(VARIABLES, "");
    const [, runner, name] = BY_NAME.exec(bare) ?? [];
    const path = BY_PATH.exec(bare)?.[1];
    const target = path
      ? this.targets.get(`sh ${folder} ${joinPath("", path)}`)
      : this.targets.get(`${runner?.replace(/pnpm|yarn|bun/, "npm")} ${folder} ${name}`);
    if (target) return this.ofTarget(target);

    const isComplete = PLAIN_WORDS.test(command) && !NOT_AS_IT_STANDS.test(command);
    const tool = isComplete ? toolOf(command) : undefined;
    if (!tool || !this.isHome(tool.toolchain, folder) || !this.findsItsFiles(tool, folder))
      return undefined;
    if (/^(?:mvn|gradle)w /.test(tool.words) && !this.survey.has(folder, tool.words.split(" ")[0]!))
      return undefined;
    const { toolchain } = tool;
    const task = tool.task === "format" && ONLY_CHECKS.test(command) ? "lint" : tool.task;
    if (task === "test" && AGAINST_A_SERVER.test(command)) return undefined;
    const variables = command.slice(0, -bare.length);
    const words = task === "migration" ? bare.replace(EXAMPLE_MESSAGE, ' -m "<message>"') : bare;
    return {
      task,
      folder,
      toolchain,
      command: variables + this.launched(toolchain, folder, words),
    };
  }

  /** What a folder's files imply, each with the file that does. */
  usualIn(folder: string): { way: Way; path: string }[] {
    const { survey } = this;
    const pathOf = (sign: string): string | undefined =>
      survey.has(folder, sign)
        ? joinPath(folder, sign)
        : survey.manifests.find(
            (each) =>
              each.folder === folder &&
              each.digest.dependencies?.some(({ name }) => `+${name}` === sign),
          )?.path;
    const hasDjango = survey.manifests.some(({ digest }) =>
      digest.dependencies?.some(({ name }) => /^django$/i.test(name)),
    );
    const usual = Object.entries(TOOLCHAINS)
      .filter(([toolchain]) => this.isHome(toolchain, folder))
      .flatMap(([toolchain, { tools }]) =>
        tools.flatMap(([task, , words, shownBy = ""]) => {
          const path = shownBy.split(" ").map(pathOf).find(Boolean);
          if (!words || !path || (words.includes("manage.py") && !hasDjango)) return [];
          return {
            way: { task, folder, toolchain, command: this.launched(toolchain, folder, words) },
            path,
          };
        }),
      );
    return [...usual, ...this.usualOfDotnet(folder)];
  }

  /** With no argument, dotnet wants exactly one solution or project. */
  private usualOfDotnet(folder: string): { way: Way; path: string }[] {
    const projects = this.homesIn("dotnet", folder);
    const solution = projects.find((name) => /^[\p{L}\d _.-]+\.sln\w?$/u.test(name));
    if (!solution) return [];
    const argument = solution.includes(" ") ? `"${solution}"` : solution;
    const command = projects.length === 1 ? "dotnet test" : `dotnet test ${argument}`;
    return [
      {
        way: { task: "test", folder, toolchain: "dotnet", command },
        path: joinPath(folder, solution)!,
      },
    ];
  }

  private homesIn(toolchain: string, folder: string): string[] {
    return (this.namesByFolder.get(folder) ?? []).filter((name) =>
      TOOLCHAINS[toolchain]!.home.test(name),
    );
  }

  private isHome(toolchain: string, folder: string): boolean {
    return this.homesIn(toolchain, folder).length > 0;
  }

  /** The paths that it names are there, and none of them is one test out of many. */
  private findsItsFiles({ words }: Tool, folder: string): boolean {
    const { index } = this.survey;
    return words.split(" ").every((word, at, all) => {
      if (
        !/^[\w.][\w./-]*(?:\/|\.(?:py|sln\w?|csproj))[\w./-]*$/.test(word) ||
        /^-(?:o|-out\w*)$/.test(all[at - 1] ?? "")
      )
        return true;
      const path = joinPath(folder, word.replace(/\/\.\.\.$/, "")) ?? word;
      const file = index.files[index.fileAt(path) ?? -1];
      return file
        ? at === 0 || !/\.(?:py|rb|php|exs|[jt]sx?)$/.test(path)
        : this.namesByFolder.has(path);
    });
  }

  /** Through the project's own environment or wrapper. */
  private launched(toolchain: string, folder: string, command: string): string {
    const { survey } = this;
    if (toolchain === "maven" || toolchain === "gradle") {
      const wrapper = WRAPPERS[toolchain];
      const tool = survey.has(folder, wrapper) ? `./${wrapper}` : wrapper.slice(0, -1);
      return command.replace(/^\S+/, tool);
    }
    if (toolchain === "ruby") {
      const words = command.replace(TOOLCHAINS.ruby!.launcher!, "");
      const isStubbed =
        /^(?:\.\/)?bin\/|^rails/.test(command) && survey.has(folder, `bin/${words.split(" ")[0]}`);
      return (isStubbed ? "bin/" : "bundle exec ") + words;
    }
    if (toolchain === "npm")
      return TOOLCHAINS.npm!.launcher!.test(command) || /^(?:bun|node) /.test(command)
        ? command
        : `npx ${command}`;
    if (toolchain === "php")
      return command.replace(/^(?!php |\.\/|vendor\/|bin\/|artisan)/, "vendor/bin/");
    if (toolchain !== "python" || /^(?:\w+ run|tox|nox)\b/.test(command.replace(/^coverage/, "")))
      return command;
    const [lockfile] = foldersAbove(`${folder}/any`.replace(/^\//, "")).flatMap(
      (above) =>
        lockfileIn(survey.index, above, "pyproject") ??
        lockfileIn(survey.index, above, "pipfile") ??
        [],
    );
    const words = command.replace(/^(?=manage\.py)/, "python ");
    if (!lockfile && survey.has(folder, "Pipfile")) return `pipenv run ${words}`;
    return lockfile && lockfile.tool !== "pip" ? `${lockfile.tool} run ${words}` : words;
  }
}

interface Tool {
  readonly toolchain: string;
  readonly task: Task;
  /** The command from the tool's name on. */
  readonly words: string;
}

const TOOLS = Object.entries(TOOLCHAINS).flatMap(([toolchain, { launcher = /^/, tools }]) =>
  tools.map(([task, { source }]) => ({
    toolchain,
    launcher,
    task,
    pattern: new RegExp(`(?:${source})(?= |$)`),
  })),
);

function toolOf(command: string): Tool | undefined {
  const bare = command.replace(VARIABLES, "");
  const row = TOOLS.find(({ launcher, pattern }) => pattern.test(bare.replace(launcher, "")));
  return row && { ...row, words: bare.replace(row.launcher, "") };
}
