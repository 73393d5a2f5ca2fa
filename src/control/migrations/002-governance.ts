import type { Database } from "../database.js";

export async function createGovernanceTables(_database: Database): Promise<void> {}
