import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ReplyOf } from "../../protocol/endpoints.js";
import { FilePath } from "../ui/code.js";
import { Commit } from "../ui/format.js";
import { LongList } from "../ui/long-list.js";
import { graphAddress } from "./graph-address.js";

interface Place {
  readonly repository: string;
  readonly path: string;
  readonly line?: number;
  readonly note: string;
}

type Joined = ReplyOf<"GET /repositories/:id/links">["repositories"];

const FIRST_SHOWN = 100;

/** Files of the workspace's repositories, each with the commit that was read. */
export function Places(props: { joined: Joined; places: readonly Place[] }): ReactNode {
  return (
    <LongList items={props.places} first={FIRST_SHOWN}>
      {({ repository, path, line, note }) => {
        const { id, commit } = props.joined.find(({ name }) => name === repository)!;
        return (
          <>
            <Link href={graphAddress(id, "file", path)}>
              <FilePath path={line === undefined ? path : `${path}:${line}`} />
            </Link>{" "}
            <small>
              in {repository} at <Commit id={commit} />
              {note && `, ${note}`}
            </small>
          </>
        );
      }}
    </LongList>
  );
}
