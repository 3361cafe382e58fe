// The library's penalties see only the reply in hand, so a small model would say the same things every time.

const RUN = 2;

/**
 * Given the tokens of his earlier replies, names the tokens that would carry on a run from one of them.
 * Only a token that `startsWord` is named, so that no name gets misspelt.
 */
export function wornPaths<Token>(replies: Token[][], startsWord: (token: Token) => boolean) {
  const runOf = (tokens: Token[], end: number) => tokens.slice(Math.max(0, end - RUN), end).join();
  const next = new Map<string, Token[]>();
  for (const reply of replies) {
    for (const [at, token] of reply.entries()) {
      const run = runOf(reply, at);
      if (startsWord(token)) next.set(run, [...(next.get(run) ?? []), token]);
    }
  }
  return (written: Token[]): Token[] => next.get(runOf(written, written.length)) ?? [];
}
