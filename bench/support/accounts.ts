import Sqlite from "better-sqlite3";
import { COHORT_AGES } from "~/domain/accounts/progress";
import { PLAN_IDS } from "~/domain/billing/plans";
import { DAY, HOUR } from "~/platform/clock";

const DAYS = 730;
const REASON = "He was kind, but I found that I wanted to spend my evenings with other people again.";

const MODELS = ["sandbox", "another"];
const REPLY_COUNTS = "sent failed regenerated up down reported waitedMs slower within.1 within.3 within.10";

const each = (names, labels = [""], details = [""]) =>
  names.flatMap((name) => labels.flatMap((label) => details.map((detail) => [name, label, detail])));

/** A day on which everything that can be counted happened. */
const COUNTS = [
  ...each(["signedUp", "married", "previewed", "paid", "converted", "active.day", "active.week"]),
  ...each(["renewal.started", "renewal.stopped", "renewal.cents"]),
  ...each(["care.fellBack", "care.ageQuestion", "care.underage", "care.suspended"]),
  ...each(["refused.message", "refused.picture", "refused.reply"]),
  ...each(["retained.day"], COHORT_AGES.day.map(String)),
  ...each(["retained.week"], COHORT_AGES.week.map(String)),
  ...each(["marriage.begun", "marriage.paid", "marriage.ended"], MODELS),
  ...each(
    REPLY_COUNTS.split(" ").map((name) => `reply.${name}`),
    MODELS,
    ["1", "2"],
  ),
  ...each(["revenue"], [...PLAN_IDS], ["card", "paypal", "crypto"]),
  ...each(["takenBack"], [...PLAN_IDS], ["refunded", "disputed"]),
  ...each(["spend"], [...PLAN_IDS, "unpaid", "unknown"], ["mistral", "elevenlabs", "bfl", "Twilio"]),
];

/**
 * Two years of business: everyone has married, previewed and rated a reply, and three in ten have paid for a year and still renew.
 * One account is put inside the console.
 */
export function addAccounts(path, accounts, keys, operator) {
  const db = new Sqlite(path);
  const now = Date.now();
  const him = db
    .prepare(
      "SELECT group_concat(name) FROM pragma_table_info('Companion') WHERE name NOT IN ('id', 'userId', 'createdAt')",
    )
    .pluck()
    .get();
  db.exec("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN");
  db.exec(`
    CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ${accounts})
      SELECT i, 'account-' || i AS userId, ${now - DAY} - (i % ${DAYS}) * ${DAY} AS at FROM n;
    CREATE TEMP TABLE months AS SELECT i AS month FROM n WHERE i < 12;
    INSERT INTO User (id, email, fullName, passwordHash, createdAt)
      SELECT userId, userId || '@example.com', 'Robin', '', at FROM n;
    INSERT INTO Companion (id, userId, createdAt, ${him})
      SELECT n.userId, n.userId, at, ${him} FROM n, (SELECT ${him} FROM Companion LIMIT 1);
    UPDATE Companion SET chatModel = iif(rowid % 10, 'sandbox', 'another');
    INSERT INTO Message (companionId, sender, content, createdAt) SELECT userId, 'husband', '${REASON}', at FROM n;
    INSERT INTO Feedback (companionId, messageId, version, rating, reason, shared, model, promptVersion, givenAt)
      SELECT companionId, id, 1, 'bad', iif(id % 20, NULL, 'other'), iif(id % 20, NULL, content), 'sandbox', 1,
        ${now} - id * 60000 FROM Message;
    INSERT INTO AccessPeriod (userId, plan, source, reference, startsAt, endsAt)
      SELECT userId, 'basic', 'preview', 'preview-' || i, at, at + ${HOUR} FROM n;
    INSERT INTO "Order" (id, userId, method, status, plan, smsAddOn, cents, checkoutId, checkoutUrl, createdAt)
      SELECT userId, userId, 'card', 'active', 'basic', 0, 3500, userId, '', at FROM n WHERE i % 10 < 3;
    INSERT INTO Payment (id, orderId, cents, state, plan, smsAddOn, paidAt, startsAt, endsAt, unwanted)
      SELECT id || '-' || month, id, 3500, 'paid', 'basic', 0, at, at, at + ${30 * DAY}, 0
      FROM (SELECT id, month, ${now - DAY} - month * ${30 * DAY} AS at FROM "Order", months);
    INSERT INTO AccessPeriod (userId, plan, source, reference, startsAt, endsAt)
      SELECT orderId, plan, 'card', id, startsAt, endsAt FROM Payment;
    INSERT INTO Spend (day, provider, userId, dollars)
      SELECT date('now', -month || ' days'), 'mistral', userId, 0.05 FROM "Order", months;
    INSERT INTO Job (kind, subject, runAt) SELECT 'billing.sync', userId, ${now + DAY} FROM n WHERE i % 10 = 0;
    INSERT INTO SupportAction (userId, action, operator, at) SELECT userId, 'look up', 'root', at FROM n WHERE i % 2;
    INSERT INTO DivorceReason (id, month, reason)
      SELECT hex(randomblob(16)), strftime('%Y-%m', 'now'), '${REASON}' FROM n WHERE i % 40 = 0;
    INSERT INTO CancelReason (id, month, choice, note) SELECT id, month, 'other', reason FROM DivorceReason;
  `);
  db.exec("CREATE TEMP TABLE keys (name)");
  for (const name of keys) db.prepare("INSERT INTO keys VALUES (?)").run(name);
  db.exec(`UPDATE User SET keyId = (SELECT name FROM keys WHERE keys.rowid = User.rowid % ${keys.length} + 1)
    WHERE id LIKE 'account-%'`);
  const count = db.prepare(
    `INSERT INTO Tally (name, label, detail, day, amount)
      SELECT ?, ?, ?, date('now', -i || ' days'), 100 + i % 37 FROM n WHERE rowid <= ${DAYS}`,
  );
  for (const row of COUNTS) count.run(row);
  db.prepare(
    "INSERT INTO Operator (userId, sessionId, codeKey, openUntil, createdAt) VALUES (?, ?, '', ?, ?)",
  ).run(operator.userId, operator.sessionId, now + HOUR, now);
  db.exec("COMMIT");
  db.close();
}
