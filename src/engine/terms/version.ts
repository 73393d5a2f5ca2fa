/** Raise it when terms, chunks or fields change: every snapshot is then rebuilt. */
export const SEARCH_VERSION = 2;
