-- Only adds columns, so that the previous release still runs.
ALTER TABLE "MemoryIndex" ADD COLUMN "version" INTEGER NOT NULL DEFAULT 1;
ALTER TABLE "MemoryIndex" ADD COLUMN "encodedThrough" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "MemoryTurn" ADD COLUMN "passages" BLOB;
ALTER TABLE "Fact" ADD COLUMN "meaning" BLOB;
