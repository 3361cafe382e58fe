-- AlterTable
ALTER TABLE "Companion" ADD COLUMN "beard" TEXT;
ALTER TABLE "Companion" ADD COLUMN "birthday" TEXT;
ALTER TABLE "Companion" ADD COLUMN "glasses" TEXT;
ALTER TABLE "Companion" ADD COLUMN "howWeMet" TEXT;
ALTER TABLE "Companion" ADD COLUMN "lastSittingAt" DATETIME;
ALTER TABLE "Companion" ADD COLUMN "lookNote" TEXT;
ALTER TABLE "Companion" ADD COLUMN "weddingDate" TEXT;
ALTER TABLE "Companion" ADD COLUMN "world" TEXT;

-- CreateTable
CREATE TABLE "LifeDay" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "companionId" TEXT NOT NULL,
    "day" TEXT,
    "news" TEXT NOT NULL,
    CONSTRAINT "LifeDay_companionId_fkey" FOREIGN KEY ("companionId") REFERENCES "Companion" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReplyVersion" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "companionId" TEXT NOT NULL,
    "messageId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "content" TEXT NOT NULL,
    "explicit" BOOLEAN NOT NULL,
    "edited" BOOLEAN NOT NULL,
    "quotes" TEXT,
    "model" TEXT,
    "promptVersion" INTEGER,
    CONSTRAINT "ReplyVersion_companionId_fkey" FOREIGN KEY ("companionId") REFERENCES "Companion" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ReplyVersion_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "Message" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Feedback" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "companionId" TEXT NOT NULL,
    "messageId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "rating" TEXT,
    "reason" TEXT,
    "shared" TEXT,
    "model" TEXT,
    "promptVersion" INTEGER,
    "givenAt" DATETIME NOT NULL,
    CONSTRAINT "Feedback_companionId_fkey" FOREIGN KEY ("companionId") REFERENCES "Companion" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Feedback_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "Message" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "Message" ADD COLUMN "model" TEXT;
ALTER TABLE "Message" ADD COLUMN "promptVersion" INTEGER;
ALTER TABLE "Message" ADD COLUMN "version" INTEGER NOT NULL DEFAULT 1;
ALTER TABLE "Message" ADD COLUMN "versions" INTEGER NOT NULL DEFAULT 1;
ALTER TABLE "Message" ADD COLUMN "edited" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Message" ADD COLUMN "hint" TEXT;

-- CreateIndex
CREATE INDEX "LifeDay_companionId_id_idx" ON "LifeDay"("companionId", "id");

-- CreateIndex
CREATE INDEX "ReplyVersion_companionId_idx" ON "ReplyVersion"("companionId");

-- CreateIndex
CREATE UNIQUE INDEX "ReplyVersion_messageId_version_key" ON "ReplyVersion"("messageId", "version");

-- CreateIndex
CREATE INDEX "Feedback_companionId_idx" ON "Feedback"("companionId");

-- CreateIndex
CREATE INDEX "Feedback_givenAt_idx" ON "Feedback"("givenAt");

-- CreateIndex
CREATE UNIQUE INDEX "Feedback_messageId_version_key" ON "Feedback"("messageId", "version");
