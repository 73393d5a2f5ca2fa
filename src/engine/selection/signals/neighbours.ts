import type { FileId } from "../../../model/files.js";
import { folderOf } from "../../../model/paths.js";
import { rememberedByFile } from "../../../model/remember.js";
import { leaders } from "../evidence/leaders.js";
import type { Search } from "../search.js";
import { eachFile, type Measure, type Signal } from "./signal.js";

type Around = (search: Search, leader: FileId, files: readonly FileId[]) => FileId[];

/** Each leader lends its strength to the files around it, and less to each the more there are. */
function lentTo(around: Around, thinning: number): Measure {
  return (search, files) => {
    const lent = new Map<FileId, number>();
    for (const { file: leader, strength } of leaders(search).source) {
      const receivers = around(search, leader, files);
      for (const file of receivers.filter((receiver) => receiver !== leader)) {
        lent.set(file, (lent.get(file) ?? 0) + strength / receivers.length ** thinning);
      }
    }
    return files.map((file) => Math.sqrt(lent.get(file) ?? 0));
  };
}

const importedBy = rememberedByFile(({ corpus }: Search, file) =>
  corpus.neighbours(file, "linksFrom"),
);

const inSameFolder: Around = ({ corpus }, leader, files) => {
  const folder = folderOf(corpus.pathOf(leader));
  const isHere = (path: string): boolean => path.startsWith(folder) && folderOf(path) === folder;
  return files.filter((file) => isHere(corpus.pathOf(file)));
};

/** The best matches import the file, or lie beside it. */
export const neighbours: Signal = {
  name: "neighbours",
  measures: {
    imported: lentTo(importedBy, 0.5),
    sameFolder: lentTo(inSameFolder, 0.25),
    // "How does it work" is answered by the file that puts the parts together.
    imports: eachFile(
      ({ corpus }, file) => Math.log1p(corpus.neighbours(file, "linksFrom").length) / 4,
    ),
  },
  reason(search, file) {
    const { corpus } = search;
    const importer = leaders(search).source.find((leader) =>
      importedBy(search, leader.file).includes(file),
    );
    return importer && `used by ${corpus.pathOf(importer.file)}`;
  },
};
