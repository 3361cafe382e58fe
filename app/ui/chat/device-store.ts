// What the browser keeps for this chat. Where storage is refused, the page works on without it.

export function readDraft(chatId: string): string {
  try {
    return localStorage.getItem(`draft:${chatId}`) ?? "";
  } catch {
    return "";
  }
}

export function writeDraft(chatId: string, text: string): void {
  try {
    if (text) localStorage.setItem(`draft:${chatId}`, text);
    else localStorage.removeItem(`draft:${chatId}`);
  } catch {}
}

/** Loses neither, and repeats neither. */
export function joinDrafts(earlier: string, later: string): string {
  if (earlier.includes(later)) return earlier;
  return later.includes(earlier) ? later : `${earlier}\n${later}`;
}

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** IndexedDB, since an unsent message can hold a photo or a recording. */
export async function inOutbox<Result>(use: (store: IDBObjectStore) => IDBRequest<Result>) {
  try {
    const opening = indexedDB.open("dearly");
    opening.onupgradeneeded = () => opening.result.createObjectStore("outbox", { keyPath: "key" });
    const database = await settled(opening);
    const request = use(database.transaction("outbox", "readwrite").objectStore("outbox"));
    return await settled(request).finally(() => database.close());
  } catch {
    return undefined;
  }
}

// A draft's photo has no `chatId`, so the outbox never sends it.
export async function readDraftPhoto(chatId: string): Promise<Blob | undefined> {
  return (await inOutbox<{ photo?: Blob } | undefined>((store) => store.get(`draft:${chatId}`)))?.photo;
}

export function writeDraftPhoto(chatId: string, photo: Blob | undefined): void {
  inOutbox((store) => store.put({ key: `draft:${chatId}`, photo }));
}
