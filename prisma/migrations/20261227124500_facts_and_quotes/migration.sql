ALTER TABLE "Companion" ADD COLUMN "factsThrough" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Message" ADD COLUMN "quotes" TEXT;

-- Word rules put a fact in another's thread, and so struck that one out. Only the user's correction does that now.
CREATE TEMP TABLE "NewThread" AS
  SELECT "id", "thread" || ':' || ifnull((
    SELECT max("id") FROM "Fact" AS told
    WHERE told."companionId" = "Fact"."companionId" AND told."thread" = "Fact"."thread" AND told."id" <= "Fact"."id"
      AND told."source" != 'corrected' AND NOT (told."source" = 'kept-his' AND told."messageId" IS NULL)
  ), 0) AS "thread" FROM "Fact";
UPDATE "Fact" SET "thread" = "NewThread"."thread" FROM "NewThread" WHERE "NewThread"."id" = "Fact"."id";
DROP TABLE "NewThread";

-- What the user corrected leaves his prompts, with his reply to it.
CREATE TEMP TABLE "Corrected" AS
  SELECT DISTINCT "companionId", "messageId" FROM "Fact" WHERE "messageId" IS NOT NULL AND EXISTS (
    SELECT 1 FROM "Fact" AS newer
    WHERE newer."companionId" = "Fact"."companionId" AND newer."thread" = "Fact"."thread" AND newer."id" > "Fact"."id"
  );
UPDATE "Message" SET "forgotten" = true
  WHERE "companionId" IN (SELECT "companionId" FROM "Corrected")
    AND ("id" IN (SELECT "messageId" FROM "Corrected") OR "answersId" IN (SELECT "messageId" FROM "Corrected"));
DROP TABLE "Corrected";
