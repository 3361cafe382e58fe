/** How long writes may follow one another before the event loop, and so everyone's pages, get a turn. */
const WRITING_SPELL_MS = 5;

/** Hands out turns in the order asked. Each resolves to the function that ends it. */
function inOrder() {
  let last = Promise.resolve();
  return () =>
    new Promise<() => void>((begin) => {
      last = last.then(() => new Promise((end) => begin(end)));
    });
}

/** Turns on the one connection. Writes keep their order, and a read waits for one of them at most. */
export function connectionTurns() {
  const toRead = inOrder();
  const amongWrites = inOrder();
  let spellStart: number | undefined;

  function startSpell(): number {
    setImmediate(() => {
      spellStart = undefined;
    });
    return performance.now();
  }

  async function toWrite(): Promise<() => void> {
    const admitNext = await amongWrites();
    const endTurn = await toRead();
    spellStart ??= startSpell();
    const start = spellStart;
    return () => {
      endTurn();
      if (performance.now() - start < WRITING_SPELL_MS) admitNext();
      else setImmediate(admitNext);
    };
  }

  return { toRead, toWrite };
}
