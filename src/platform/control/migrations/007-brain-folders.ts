import type { Database } from "../database.js";

export async function addBrainColumns({ schema }: Database): Promise<void> {
  await schema.alterTable("brain_entries").addColumn("folder", "text").execute();
  await schema.alterTable("brain_entries").addColumn("companion", "text").execute();
  await schema.alterTable("brain_entries").addColumn("position", "integer").execute();
}
