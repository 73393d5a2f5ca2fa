import { redact } from "../secrets/content.js";

/** Agents paste command output, and what they send is shown to people and to other agents. */
export function withoutSecrets<Input>(input: Input): Input {
  const redactText = (_: string, value: unknown): unknown =>
    typeof value === "string" ? redact(value, "text").text : value;
  return JSON.parse(JSON.stringify(input, redactText)) as Input;
}
