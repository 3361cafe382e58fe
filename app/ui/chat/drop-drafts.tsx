import { InlineScript } from "../inline-script";

function dropDrafts() {
  localStorage.clear();
  indexedDB.deleteDatabase("dearly");
}

/** Empties what device-store.ts keeps. */
export const DropDrafts = () => <InlineScript run={dropDrafts} />;
