-- AlterTable
ALTER TABLE "Companion" ADD COLUMN "chatModel" TEXT;

-- AlterTable
ALTER TABLE "Order" ADD COLUMN "askWhy" BOOLEAN;

-- CreateTable
CREATE TABLE "Tally" (
    "name" TEXT NOT NULL,
    "day" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "amount" REAL NOT NULL,

    PRIMARY KEY ("name", "day", "label", "detail")
);

-- CreateTable
CREATE TABLE "Progress" (
    "userId" TEXT NOT NULL PRIMARY KEY,
    "married" BOOLEAN NOT NULL DEFAULT false,
    "previewed" BOOLEAN NOT NULL DEFAULT false,
    "paid" BOOLEAN NOT NULL DEFAULT false,
    "activeOn" TEXT,
    CONSTRAINT "Progress_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Operator" (
    "userId" TEXT NOT NULL PRIMARY KEY,
    "codeKey" TEXT NOT NULL,
    "lastStep" INTEGER NOT NULL DEFAULT 0,
    "sessionId" TEXT,
    "openUntil" DATETIME,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Operator_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CancelReason" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "month" TEXT NOT NULL,
    "choice" TEXT NOT NULL,
    "note" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Observation" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "result" TEXT NOT NULL,
    "at" DATETIME NOT NULL
);

-- CreateIndex
CREATE INDEX "CancelReason_month_id_idx" ON "CancelReason"("month", "id");

-- CreateIndex
CREATE INDEX "AccessPeriod_endsAt_startsAt_source_userId_plan_idx" ON "AccessPeriod"("endsAt", "startsAt", "source", "userId", "plan");

-- CreateIndex
CREATE INDEX "Companion_chatModel_idx" ON "Companion"("chatModel");

-- CreateIndex
CREATE INDEX "DivorceReason_month_id_idx" ON "DivorceReason"("month", "id");

-- CreateIndex
CREATE INDEX "Order_status_stoppedAt_cents_idx" ON "Order"("status", "stoppedAt", "cents");
