export interface GovernanceTables {}
