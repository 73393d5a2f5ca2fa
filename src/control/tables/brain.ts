export interface BrainTables {}
