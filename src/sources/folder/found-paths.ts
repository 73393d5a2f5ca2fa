/** The paths of a folder that no `.gitignore` leaves out, before any of them is opened. */
export interface FoundPaths {
  /** Known to be more than a file, where the finder can tell. */
  readonly paths: Map<string, "submodule" | "unreadable" | undefined>;
  /** The bytes of each file and folder path that is not UTF-8. */
  readonly rawPaths: Map<string, Buffer>;
}
