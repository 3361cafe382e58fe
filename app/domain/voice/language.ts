import { languageOf } from "~/services/reader/reader";
import type { Context } from "../context";
import { STOP_WORDS_OF } from "../memory/language";
import { wordsOf } from "../memory/words";
import { readMessages } from "../messages/store/read";

const MESSAGES_READ = 3;
const LEAST_COMMON_WORDS = { count: 2, share: 0.3 };

/** The reader knows five languages and always picks one, so it is believed only where the common words agree. */
export function clearLanguageOf(text: string): string | undefined {
  const language = languageOf(text);
  const words = wordsOf(text);
  const common = words.filter((word) => STOP_WORDS_OF[language].has(word)).length;
  const { count, share } = LEAST_COMMON_WORDS;
  return common >= count && common >= share * words.length ? language : undefined;
}

/** The language of the user's last messages. When it is not clear, a provider does better to find it by itself. */
export async function usersLanguage({ db }: Context, companionId: string, before?: number) {
  const said = await readMessages(db, companionId, {
    sender: "user",
    before,
    newestFirst: true,
    limit: MESSAGES_READ,
  });
  const texts = said.map(({ content }) => content);
  return clearLanguageOf(texts[0] ?? "") ?? clearLanguageOf(texts.join(" "));
}

/** For a voice that has only English, and would spell other scripts out. */
export function mayBeEnglish(text: string): boolean {
  const count = (letters: RegExp) => text.match(letters)?.length ?? 0;
  return 2 * count(/\p{Script=Latin}/gu) >= count(/\p{L}/gu) && (clearLanguageOf(text) ?? "en") === "en";
}
