import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance, type EnhancedDatabaseSync, enhance } from "@photostructure/sqlite";

export type Sqlite = EnhancedDatabaseSync<DatabaseSyncInstance>;

export const databaseFile = "imprimatur.db";

/** A query must spell a message's group in this way to use its index. */
export const messageGroup = "coalesce(body ->> 'group', '-')";

/**
 * The CLI may open the same file beside a running server; WAL and the busy timeout let them share it. A commit does not
 * wait for the disk, so whoever needs that calls the log's `flush`.
 */
export function openDatabase(dataDir: string): Sqlite {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const database = enhance(new DatabaseSync(join(dataDir, databaseFile)));
  database.exec(`
    PRAGMA busy_timeout = 10000;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 4000;
    CREATE TABLE IF NOT EXISTS records (
      pk TEXT NOT NULL, sk TEXT NOT NULL, etag TEXT NOT NULL, format INTEGER NOT NULL, data TEXT NOT NULL,
      dueAt REAL, endsAt REAL, PRIMARY KEY (pk, sk)
    );
    CREATE INDEX IF NOT EXISTS records_due ON records (dueAt) WHERE dueAt IS NOT NULL;
    CREATE TABLE IF NOT EXISTS messages (
      id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT NOT NULL, body TEXT NOT NULL,
      visibleAt REAL NOT NULL, deliveries INTEGER NOT NULL DEFAULT 0
    );
    DROP INDEX IF EXISTS messages_visible;
    CREATE INDEX IF NOT EXISTS messages_group ON messages (queue, ${messageGroup}, visibleAt);
  `);
  database
    .transaction(() => {
      const hasShards = database.prepare("SELECT 1 FROM pragma_table_info('records') WHERE name = 'dueShard'").get();
      if (!hasShards) database.exec("ALTER TABLE records ADD COLUMN dueShard INTEGER NOT NULL DEFAULT 0");
    })
    .immediate();
  return database;
}
