export interface Dependency {
  readonly name: string;
  /** The range or version as written. */
  readonly version?: string;
  readonly scope: "runtime" | "development" | "peer" | "optional";
  /** It is a package of this repository. */
  readonly local?: boolean;
}

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

/** What a manifest says, in terms that all ecosystems share. */
export interface ManifestDigest {
  readonly name?: string;
  readonly version?: string;
  readonly description?: string;
  /** Entry points as written, relative to the manifest. */
  readonly entries?: readonly string[];
  readonly scripts?: readonly NamedValue[];
  readonly dependencies?: readonly Dependency[];
  /** Workspace members or sub-projects: folders or patterns. */
  readonly members?: readonly string[];
  /** What else a reader would want to know: the language version, strictness, a base image. */
  readonly settings?: readonly NamedValue[];
  /** Why the file could not be read, with the line where it is known. */
  readonly problem?: string;
}
