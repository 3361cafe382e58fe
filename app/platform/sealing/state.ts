// How far sealing has come is kept in the Secret table, so that it follows the data into backups and replicas.

/** The row that names the key of the identity hashes. From the moment it exists, every write is sealed. */
export const IDENTITY_KEY = "identity-key";
export const HAS_BEGUN = `EXISTS (SELECT 1 FROM Secret WHERE name = '${IDENTITY_KEY}')`;

/** The row that says that a column, such as "Message.content", holds nothing plain any more. */
export const finished = (what: string) => `sealed:${what}`;
export const FILES = "files";
/** Every column and file, and then the copies of plain text in the database file's spare room. */
export const [EVERYTHING, SPARE_ROOM] = ["everything", "spare-room"];

/** Put before the first migration's checksum, which makes a release that cannot open sealed data refuse to start. */
export const FENCE = "sealed:";
