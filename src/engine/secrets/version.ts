/** Raise it whenever a rule changes: snapshots are rebuilt, and stored text is gated again. */
export const GATE_VERSION = 7;
