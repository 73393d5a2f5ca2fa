import { folderOf } from "../../model/paths.js";
import { fileTarget } from "../languages/targets.js";
import { script, SCRIPTS } from "./code.js";
import type { Convention, Row } from "./convention.js";
import { itemsAt, keyed, listed, named } from "./expressions.js";
import { fileAmong } from "./places.js";

function componentFiles(keys: readonly string[]): Row {
  return {
    languages: SCRIPTS,
    pattern: /@Component\(\s*\{/g,
    reader: script,
    read({ code, end }) {
      const options = keyed(itemsAt(code.text, end));
      return keys.flatMap((key) => listed(options.get(key))).flatMap((value) => named(value));
    },
    follow: ({ name }, site) => [fileTarget(fileAmong(folderOf(site.path), [name], site))],
  };
}

export const ANGULAR: Convention = {
  "angular-template": { ...componentFiles(["templateUrl"]), kind: "template" },
  "angular-styles": componentFiles(["styleUrl", "styleUrls"]),
};
