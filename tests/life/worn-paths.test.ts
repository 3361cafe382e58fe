import { expect, test } from "vitest";
import { wornPaths } from "~/services/embedded/chat/worn-paths";

test("a word is named once for each time that it followed the same two tokens, and a part of a word never", () => {
  const worn = wornPaths(
    [
      ["I", "'m", " here", " for", " Ru", "i"],
      ["Well", ",", "I", "'m", " here"],
    ],
    (token) => token.startsWith(" "),
  );
  expect(worn(["So", "I", "'m"])).toEqual([" here", " here"]);
  expect(worn(["'m", " here"])).toEqual([" for"]);
  expect(worn([" for", " Ru"])).toEqual([]);
  expect(worn([" not", " here"])).toEqual([]);
});
