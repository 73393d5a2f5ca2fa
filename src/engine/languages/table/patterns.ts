import { CLOSE, NAME } from "../scan/lexer.js";
import { UNKNOWN } from "../scan/terms.js";
import { isCapitalised } from "../tokens.js";
import type { TableReader } from "./reader.js";
import { readType, readTypeArguments } from "./types.js";

/** Constants, types and new variables, up to `end`. A lone variable holds `given`. */
export function readPattern(
  reader: TableReader,
  end: number,
  binding: boolean,
  given = UNKNOWN,
): void {
  const { does, label, patternsBind } = reader.table;
  let binds = binding || patternsBind === true;
  let type = given;
  while (reader.at < end && reader.token !== CLOSE) {
    const { token, next, word, line } = reader;
    const role = does.get(word || token);
    const isType = next === NAME && !does.has(reader.words[reader.at + 1]!);
    if (role === "condition" || role === "branch") {
      reader.at++;
      reader.expression();
    } else if (reader.closers[reader.at]) {
      const closer = reader.closers[reader.at]!;
      reader.inside(() => readPattern(reader, closer, binds));
      type = UNKNOWN;
    } else if (token === "." && next === NAME) {
      reader.at++;
      reader.name(UNKNOWN, "read");
    } else if (token !== NAME) {
      binds ||= role === "binding";
      reader.at++;
    } else if (next === label && reader.at + 1 < end) reader.at++;
    else if (!binds && !isType && !isCapitalised(word)) reader.path("read");
    else if (isCapitalised(word) || next === "." || next === "(" || isType) {
      const named = reader.path("read");
      readTypeArguments(reader);
      // `Cart cart`.
      if (reader.token === NAME && !does.has(reader.word) && label === ":")
        [binds, type] = [true, reader.instanceOf(named, [])];
    } else {
      reader.at++;
      const isTyped = reader.at < end && (reader.take(":") || reader.take("as"));
      reader.declare(word, "variable", line).type = isTyped ? readType(reader) : type;
    }
  }
}
