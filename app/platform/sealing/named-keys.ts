import { withDatabase } from "../backup/snapshot";
import { IDENTITY_KEY } from "./state";

/** The keys that a database file needs, the identity key first. None if it has never been sealed. */
export function keysNamedIn(database: string): string[] {
  return withDatabase(database, (connection) => {
    const isDearly = connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'Secret'").get();
    const names = (query: string) => connection.prepare<[], string>(query).pluck().all();
    const [identity] = isDearly ? names(`SELECT value FROM Secret WHERE name = '${IDENTITY_KEY}'`) : [];
    return identity ? [identity, ...names("SELECT keyId FROM User WHERE keyId IS NOT NULL")] : [];
  });
}
