import type { ManifestEntry } from "./manifest.js";

export interface BriefRequest {
  readonly intent: string;
  readonly files: readonly string[];
  readonly symbols: readonly string[];
  /** In characters. Every share shrinks with it. */
  readonly budget?: number | undefined;
}

export interface SectionUse {
  readonly name: string;
  readonly characters: number;
  /** Null for a section that is never cut. */
  readonly budget: number | null;
}

export interface RecordStamp {
  readonly id: number;
  readonly key: string;
  readonly version: number;
}

export interface RepositoryStamp {
  readonly name: string;
  readonly branch: string | null;
  readonly commit: string | null;
  /** The selected files that the text holds. */
  readonly files: readonly { readonly path: string; readonly blob: string }[];
}

/** What a brief was built on. The lists hold only what its text holds. */
export interface BriefStamps {
  readonly constitution:
    (RecordStamp & { readonly approved: boolean; readonly rules: number }) | null;
  readonly mission: (RecordStamp & { readonly clauses: number }) | null;
  readonly policies: readonly RecordStamp[];
  readonly skills: readonly RecordStamp[];
  readonly decisions: readonly RecordStamp[];
  readonly repositories: readonly RepositoryStamp[];
}

export interface BriefedFile {
  readonly repository: string;
  readonly path: string;
  readonly score: number;
  readonly via: "named" | "match" | "hop";
  readonly reason: string;
}

export interface Brief {
  readonly text: string;
  /** Always eight, in order. The text is these sections and nothing between them. */
  readonly sections: readonly SectionUse[];
  readonly warnings: readonly string[];
  readonly manifest: readonly ManifestEntry[];
  /** In rank order. */
  readonly files: readonly BriefedFile[];
  readonly stamps: BriefStamps;
}
