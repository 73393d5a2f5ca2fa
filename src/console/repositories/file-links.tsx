import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import { nameOf } from "../../model/paths.js";
import { counted } from "../../model/wording.js";
import type { ReplyOf } from "../../protocol/endpoints.js";
import { useRead } from "../api/queries.js";
import { CodeList, FilePath } from "../ui/code.js";
import { Card, Facts } from "../ui/layout.js";
import { LongList } from "../ui/long-list.js";
import { Loaded, Warnings } from "../ui/status.js";
import { DefinitionUses } from "./definition-uses.js";
import { Places } from "./elsewhere.js";
import { graphAddress } from "./graph-address.js";

type Links = ReplyOf<"GET /repositories/:id/links">;
type Impact = ReplyOf<"POST /repositories/:id/impact">;

const FIRST_SHOWN = 100;

/** All of a file's links, in whichever folder their other ends lie, and its reach. */
export function FileLinks(props: { id: number; path: string; close: () => void }): ReactNode {
  const { id, path, close } = props;
  const links = useRead("GET /repositories/:id/links", { id, query: { path } });
  const impact = useRead("POST /repositories/:id/impact", { id, body: { files: [path] } });
  const closer = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // The link that led here went with the last card, and took the keyboard's place along.
    if (document.activeElement === document.body) closer.current?.focus({ preventScroll: true });
  }, []);
  const linked = (label: string, files: Links["imports"], none: string): [string, ReactNode] => {
    const notes = files.map(({ path, kinds }) => ({
      path,
      note: kinds.includes("import") ? "" : kinds.join(", "),
    }));
    if (files.length === 0) return [label, none];
    return [`${label} ${counted(files.length, "file")}`, <Files id={id} files={notes} />];
  };
  return (
    <Card
      title={path}
      actions={
        <button ref={closer} type="button" onClick={close}>
          Close
        </button>
      }
    >
      <Loaded from={links}>
        {({ imports, imports_read, unresolved, importers, definitions, warnings, ...across }) => (
          <>
            <Facts
              facts={[
                ["A change reaches", <Loaded from={impact}>{(all) => reachOf(id, all)}</Loaded>],
                linked(
                  "Imports",
                  imports,
                  imports_read ? "no file of this repository" : "none known",
                ),
                linked(
                  "Imported by",
                  importers,
                  warnings.length > 0
                    ? "none known"
                    : across.used_by.length > 0
                      ? "no file of this repository"
                      : "no file",
                ),
                ["Also uses", crossings(across.repositories, across.uses)],
                ["Also used by", crossings(across.repositories, across.used_by)],
                [
                  "Not resolved",
                  unresolved.length > 0 && (
                    <CodeList items={unresolved.map(({ specifier }) => specifier)} />
                  ),
                ],
              ]}
            />
            <DefinitionUses id={id} path={path} definitions={definitions} />
            <Warnings warnings={impact.data?.warnings ?? warnings} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

/** The links to other repositories, and those through routes. */
function crossings(joined: Links["repositories"], files: Links["uses"]): ReactNode {
  const places = files.map(({ repository, path, names, certain }) => ({
    repository,
    path,
    note: names.join(", ") + (certain ? "" : " (uncertain)"),
  }));
  return places.length > 0 && <Places joined={joined} places={places} />;
}

function notesOn({
  dependents,
  tests,
}: Pick<Impact, "dependents" | "tests">): { path: string; note: string }[] {
  const testPaths = new Set(tests.map(({ path }) => path));
  return dependents.map(({ path, distance, through, route, certain }) => {
    const way = route ? `calls ${route}` : distance > 1 && `through ${nameOf(through)}`;
    const notes = [testPaths.has(path) && "test", way, certain === false && "uncertain"];
    return { path, note: notes.filter(Boolean).join(", ") };
  });
}

function reachOf(id: number, impact: Impact): ReactNode {
  const { dependents, tests, complete, other_repositories: others } = impact;
  if (dependents.length + others.length === 0) return complete ? "no other file" : "not known";
  const files = notesOn(impact);
  const places = others.flatMap((other) =>
    notesOn(other).map((file) => ({ ...file, repository: other.repository })),
  );
  const testCount = others.reduce((sum, other) => sum + other.tests.length, tests.length);
  return (
    <details>
      <summary>
        {complete ? "" : "at least "}
        {counted(files.length + places.length, "file")}, {counted(testCount, "test")} among them
      </summary>
      {files.length > 0 && <Files id={id} files={files} />}
      {places.length > 0 && <Places joined={impact.repositories} places={places} />}
    </details>
  );
}

function Files(props: { id: number; files: readonly { path: string; note: string }[] }): ReactNode {
  return (
    <LongList items={props.files} first={FIRST_SHOWN}>
      {({ path, note }) => (
        <>
          <Link href={graphAddress(props.id, "file", path)}>
            <FilePath path={path} />
          </Link>{" "}
          <small>{note}</small>
        </>
      )}
    </LongList>
  );
}
