import { DateTime } from "luxon";
import { describe, expect, test } from "vitest";
import { readQuery } from "~/domain/memory/recall/query";
import type { Span } from "~/domain/memory/recall/query-dates";

function read(text: string, { user = "Priya", husband = "Daniel", zone = "America/Chicago" } = {}) {
  // A Wednesday evening, which is already Thursday in UTC.
  const now = DateTime.fromISO("2025-06-18T21:00", { zone });
  const query = readQuery(text, { names: { user, husband }, now, since: new Date("2025-01-05") });
  const label = ({ from, to }: Span) =>
    [from, to]
      .map((at) =>
        DateTime.fromMillis(at, { zone })
          .toISO()
          ?.replace(/T00:00:00.*/, ""),
      )
      .join(" to ");
  return { ...query, periods: query.periods.map(label), days: query.days.map(label) };
}

describe("dates", () => {
  test.each([
    "on 7 May 2024",
    "on 7 May, 2024",
    "7th of May 2024",
    "May 7, 2024",
    "May 7,2024",
    "may 7th 2024",
    "07-May-2024",
    "the seventh of May 2024",
    "el 7 de mayo de 2024",
    "le 7 mai 2024",
    "am 7. Mai 2024",
    "em 7 de maio de 2024",
    "2024-05-07",
    "5/7/2024",
    "5/7/24",
    "on May 7 last year",
  ])("%s", (text) => {
    expect(read(text)).toMatchObject({
      periods: ["2024-05-07 to 2024-05-08"],
      days: ["2024-05-06 to 2024-05-15"],
    });
  });

  test.each([
    "in September 2024",
    "Sept. 2024",
    "in sep of 2024",
    "September, 2024",
    "9/2024",
    "the first week of September 2024",
  ])("%s is a month and no day", (text) =>
    expect(read(text)).toMatchObject({ periods: ["2024-09-01 to 2024-10-01"], days: [] }),
  );

  test("digits alone are read as the user's part of the world writes them", () => {
    expect(read("5/7/2024", { zone: "Europe/London" }).days).toEqual(["2024-07-04 to 2024-07-13"]);
    expect(read("25/7/2024").days).toEqual(["2024-07-24 to 2024-08-02"]);
  });

  test("two dates share a year that is given once", () => {
    expect(read("between April 28 and May 2, 2024").periods).toEqual([
      "2024-04-28 to 2024-04-29",
      "2024-05-02 to 2024-05-03",
    ]);
  });

  test.each([
    ["what did I say yesterday", "2025-06-17 to 2025-06-18"],
    ["what did I say this morning", "2025-06-18 to 2025-06-19"],
    ["three days ago", "2025-06-15 to 2025-06-16"],
    ["what did we do on Monday", "2025-06-16 to 2025-06-17"],
    ["last Wednesday", "2025-06-11 to 2025-06-12"],
    ["last week", "2025-06-09 to 2025-06-16"],
    ["last weekend", "2025-06-14 to 2025-06-17"],
    ["last month", "2025-05-01 to 2025-06-01"],
    ["a couple of weeks ago", "2025-06-02 to 2025-06-09"],
    ["what did I say on Friday", "2025-06-13 to 2025-06-14"],
    ["¿qué te dije anoche?", "2025-06-17 to 2025-06-18"],
    ["de q hablamos la semana pasada", "2025-06-09 to 2025-06-16"],
    ["lo que pasó hace tres días", "2025-06-15 to 2025-06-16"],
    ["qu'est-ce que j'ai dit avant-hier ?", "2025-06-16 to 2025-06-17"],
    ["was habe ich im Mai gemacht", "2025-05-01 to 2025-06-01"],
    ["worüber haben wir letzte Woche geredet", "2025-06-09 to 2025-06-16"],
    ["o que eu disse no mês passado?", "2025-05-01 to 2025-06-01"],
  ])("%s, in the user's zone", (text, period) => expect(read(text).periods).toEqual([period]));

  test.each([
    "May I ask?",
    "I sat in the sun for 2 hours",
    "My exam is tomorrow",
    "fui al mar",
    "so ist das",
    "Jan called",
    "version 1.2.3",
    "45/45/2024",
  ])("%s names no past time", (text) => expect(read(text).periods).toEqual([]));

  test("a date's words are not searched for", () => {
    expect(read("¿Qué comí la semana pasada?")).toMatchObject({
      undated: "¿Qué comí?",
      stems: read("comí").stems,
    });
  });

  test("a speaker called June is not a month, unless she is one", () => {
    expect(read("What does June cook?", { user: "June" })).toMatchObject({ periods: [], speaker: "user" });
    expect(read("What did Daniel cook in June?", { user: "June" })).toMatchObject({
      periods: ["2025-06-01 to 2025-07-01"],
      speaker: "husband",
    });
  });
});

describe("the speaker asked about", () => {
  test.each([
    ["What is Priya’s dog called?", "user"],
    ["where did daniel go", "husband"],
    ["What did Priya tell Daniel?", undefined],
    ['Why does Daniel like the song "My Way"?', "husband"],
    ["Do you remember my dog's name?", "user"],
    ["What did I tell you about Lisbon?", "user"],
    ["What did you tell me about Lisbon?", "husband"],
    ["Daniel, where do I work?", "user"],
    ["where do i work daniel?", "user"],
    ["What do you know about me?", "user"],
    ["What did you think of my poem?", "user"],
    ["What did you say about my poem?", undefined],
    ["Where did we go?", undefined],
  ])("%s", (text, speaker) => expect(read(text).speaker).toBe(speaker));

  test("names that are also common words", () => {
    expect(read("What will Priya do?", { husband: "Will" }).speaker).toBe("user");
    expect(read("What did Will do?", { husband: "Will" }).speaker).toBe("husband");
    expect(read("What is your book about?", { user: "my love" }).speaker).toBe("husband");
    expect(read("Where is Mary from?", { user: "Mary Jones", husband: "Tom Jones" }).speaker).toBe("user");
  });
});
