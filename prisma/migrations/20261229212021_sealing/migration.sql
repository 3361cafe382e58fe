-- AlterTable
ALTER TABLE "Message" ADD COLUMN "attachment" TEXT;

-- AlterTable
ALTER TABLE "Phone" ADD COLUMN "numberHash" TEXT;

-- AlterTable
ALTER TABLE "User" ADD COLUMN "keyId" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "Phone_numberHash_key" ON "Phone"("numberHash");

-- Triggers, so that a key is destroyed however its marriage ends.
CREATE TRIGGER "User_key_dropped" AFTER UPDATE OF "keyId" ON "User" WHEN OLD."keyId" IS NOT NULL AND NEW."keyId" IS NULL BEGIN
  INSERT INTO "Job" ("kind", "subject", "runAt") VALUES ('operations.destroy-key', OLD."keyId", 0);
END;
CREATE TRIGGER "User_key_deleted" AFTER DELETE ON "User" WHEN OLD."keyId" IS NOT NULL BEGIN
  INSERT INTO "Job" ("kind", "subject", "runAt") VALUES ('operations.destroy-key', OLD."keyId", 0);
END;
