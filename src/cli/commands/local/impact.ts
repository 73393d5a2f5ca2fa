import type { Repository } from "../../../local/api.js";
import type { Impact } from "../../../model/answers.js";
import { MadebookError, messageOf } from "../../../model/errors.js";
import { languageOf } from "../../../model/languages.js";
import { printJson } from "../../output.js";
import { printImpact } from "../answers.js";
import { openRepository, type SourceFlags } from "./open.js";

export interface ImpactFlags extends SourceFlags {
  readonly symbol?: string;
  readonly file?: string;
}

/** Without `--symbol`, a lone name that is no path is taken for a symbol. */
const NAME = /^[^\s/\\]+$/;

function impactOf(
  repository: Repository,
  paths: readonly string[],
  { symbol, file }: ImpactFlags,
): Impact {
  if (symbol !== undefined) return repository.impact({ symbol, file: file ?? paths[0] });
  const [name = ""] = paths;
  try {
    return repository.impact(paths);
  } catch (asPath) {
    if (paths.length > 1 || !NAME.test(name) || languageOf(name) !== "text") throw asPath;
    try {
      return repository.impact({ symbol: name, file });
    } catch (asSymbol) {
      throw new MadebookError("invalid-input", `${messageOf(asPath)} ${messageOf(asSymbol)}`);
    }
  }
}

export async function runImpact(
  source: string,
  paths: string[],
  flags: ImpactFlags,
): Promise<void> {
  if (
    flags.symbol === undefined
      ? paths.length === 0
      : paths.length + Number(flags.file !== undefined) > 1
  ) {
    throw new MadebookError(
      "invalid-input",
      "Name either the files and folders whose impact you want, or one --symbol.",
    );
  }
  const impact = impactOf(await openRepository(source, flags), paths, flags);
  if (flags.json) return printJson(impact);
  printImpact(impact, flags.symbol ?? paths.join(" or "));
}
