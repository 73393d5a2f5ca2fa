import type { Database } from "../database.js";

export async function createSessionTables(_database: Database): Promise<void> {}
