import type { ReactNode } from "react";
import type { SkippedFile, SkipReason } from "../../model/files.js";
import { usePages } from "../api/queries.js";
import { Badge } from "../ui/badge.js";
import { FilePath } from "../ui/code.js";
import { Empty } from "../ui/layout.js";
import { LoadedTable } from "../ui/table.js";

const MEANINGS: Record<SkipReason, string> = {
  secret: "Its name is that of a secret, so it was never read.",
  ignored: "An ignore rule matches it.",
  binary: "It is not text.",
  "too-large": "It is over the size limit.",
  symlink: "Links are never followed.",
  submodule: "Connect it as a repository of its own.",
  "lfs-pointer": "Its content is kept in Git LFS.",
  unreadable: "It could not be read.",
};

export function SkippedFiles({ path }: { path: string }): ReactNode {
  return (
    <LoadedTable
      label="Skipped files"
      from={usePages<SkippedFile>(`${path}/skipped`, "skipped")}
      columns={{
        File: (file) => <FilePath path={file.path} />,
        Reason: ({ reason }) => (
          <>
            <Badge state={reason} /> <small>{MEANINGS[reason]}</small>
          </>
        ),
      }}
      empty={
        <Empty title="Nothing was skipped">Every file of the default branch is indexed.</Empty>
      }
    />
  );
}
