import type { Database } from "../database.js";

export async function createBrainTables(_database: Database): Promise<void> {}
