ALTER TABLE "Companion" ADD COLUMN "clearedThrough" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Message" ADD COLUMN "referred" BOOLEAN NOT NULL DEFAULT false;

-- A referral was stored straight after the message that it answers.
UPDATE "Message" SET "referred" = true WHERE "sender" = 'user' AND "id" IN (
  SELECT (
    SELECT max("id") FROM "Message" AS said
    WHERE said."companionId" = referral."companionId" AND said."id" < referral."id"
  ) FROM "Message" AS referral WHERE referral."kind" = 'referral'
);
