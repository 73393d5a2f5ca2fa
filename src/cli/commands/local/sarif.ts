import { pathIn } from "../../../engine/sources/listing/path-rules.js";
import type { Check, CheckViolation } from "../../../local/api.js";

/** SARIF 2.1.0, with the fields that GitHub's code scanning asks for. */
export function sarifOf({ violations, folder, warnings }: Check): object {
  const rules = [...new Map(violations.map((each) => [each.key, each])).values()];
  const positions = new Map(rules.map(({ key }, position) => [key, position]));
  const driver = {
    name: "Madebook",
    rules: rules.map((violation) => ({
      id: idOf(violation),
      shortDescription: message(violation.rule),
      fullDescription: message(`${violation.rule}, ${violation.fault}.`),
      help: message(violation.fix),
      defaultConfiguration: { level: levelOf(violation) },
    })),
  };
  const results = violations.map((violation) => {
    const uri = pathIn(folder, violation.path).split("/").map(encodeURIComponent).join("/");
    const region = { startLine: violation.line };
    return {
      ruleId: idOf(violation),
      ruleIndex: positions.get(violation.key),
      level: levelOf(violation),
      message: message(`${violation.message} ${violation.fix}`),
      locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    };
  });
  const toolExecutionNotifications = warnings.map((text) => ({ message: message(text) }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results,
      },
    ],
  };
}

function idOf({ key }: CheckViolation): string {
  return key.replace(":", "/");
}

function levelOf({ action }: CheckViolation): string {
  return action === "warn" ? "warning" : "error";
}

/** Braces would be placeholders, and brackets links. */
function message(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replace(/[[\]]/g, "\\$&") };
}
