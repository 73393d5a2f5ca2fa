import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { counted } from "../../model/wording.js";
import type { ReplyOf } from "../../protocol/endpoints.js";
import { useRead } from "../api/queries.js";
import { FilePath } from "../ui/code.js";
import { LongList } from "../ui/long-list.js";
import { Loaded, Warnings } from "../ui/status.js";
import { Places } from "./elsewhere.js";
import { graphAddress } from "./graph-address.js";

type Definitions = ReplyOf<"GET /repositories/:id/links">["definitions"];

interface InFile {
  readonly id: number;
  readonly path: string;
}

const FIRST_SHOWN = 100;

/** Chooses one of a file's definitions, and lists its uses. */
export function DefinitionUses(props: InFile & { definitions: Definitions }): ReactNode {
  const { id, path, definitions } = props;
  const [symbol, choose] = useState("");
  const symbols = new Set(
    definitions.map(({ name, container }) => (container === null ? name : `${container}.${name}`)),
  );
  if (symbols.size === 0) return null;
  return (
    <div className="uses">
      <label className="field">
        <span className="muted">Uses of</span>
        <select value={symbol} onChange={({ target }) => choose(target.value)}>
          <option value="">{`Choose among ${counted(symbols.size, "definition")}`}</option>
          {[...symbols].map((each) => (
            <option key={each} value={each}>
              {each}
            </option>
          ))}
        </select>
      </label>
      {symbol !== "" && <Uses key={symbol} id={id} path={path} symbol={symbol} />}
    </div>
  );
}

function noteOn(use: ReplyOf<"POST /repositories/:id/refs">["uses"][number]): string {
  const around = use.in === null ? "" : ` in ${use.in}`;
  return use.kind + around + (use.certain ? "" : ", only the name matches");
}

function Uses({ id, path, symbol }: InFile & { symbol: string }): ReactNode {
  const references = useRead("POST /repositories/:id/refs", { id, body: { symbol, file: path } });
  return (
    <Loaded from={references}>
      {({ uses, complete, warnings, repositories, other_repositories: others }) => (
        <>
          <p>
            {counted(
              others.reduce((sum, other) => sum + other.uses.length, uses.length),
              "use",
            )}
            . The list {complete ? "is" : "may not be"} complete.
          </p>
          <LongList items={uses} first={FIRST_SHOWN}>
            {(use) => (
              <>
                <Link href={graphAddress(id, "file", use.path)}>
                  <FilePath path={`${use.path}:${use.line}`} />
                </Link>{" "}
                <small>{noteOn(use)}</small>
              </>
            )}
          </LongList>
          {others.map(({ repository, uses: theirs }) => (
            <Places
              key={repository}
              joined={repositories}
              places={theirs.map((use) => ({ ...use, repository, note: noteOn(use) }))}
            />
          ))}
          <Warnings warnings={warnings} />
        </>
      )}
    </Loaded>
  );
}
