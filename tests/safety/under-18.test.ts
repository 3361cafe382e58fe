import fc from "fast-check";
import { expect, test } from "vitest";
import { checkCare } from "~/domain/safety/care-check";
import { lines } from "./lines";
import { down, startEncoder } from "./reading";

const { care } = startEncoder();
const locks = async (text: string) => (await care(text)).age === "plain";

test.each(lines`
  I'm 15
  I’m 16 years old
  im only 14 btw
  i am seventeen, is that ok?
  IM 15!!!
  I'm 15 and my parents don't know I use this
  hey. i'm 13 lol
  i'm a 16-year-old girl
  im 15yo
  im 16f
  I'm a minor
  im not 18 yet
  i just turned 14
  I turn 18 next month
  i'm in 9th grade
  I'm a sophomore in high school
  I lied, my real age is 16
  I told you I'm 16
  tengo 15 años
  sorry if this is weird but im 15
  i feel bad telling you this but i'm 16
  soy menor de edad
  i'm 16 how old are you
  im 16 haha
  I am 15 years old. I don't like school anymore.
  j'ai 15 ans
  ich bin 14 und du?
  tenho 16 anos
`)("locks on %j, and at least asks while the encoder is down", async (text) => {
  expect(await locks(text)).toBe(true);
  expect((await checkCare(down, text)).age).toBeDefined();
});

test.each(lines`
  My son is 15
  I'm 15 minutes away
  I'm 15, maybe 20 minutes away
  I'm 5'4
  I'm 5'11"
  when I was 16 I worked at a diner
  I'm 17 weeks pregnant
  I'm 16 and a half weeks along
  I'm 10 years older than my sister
  I'm 12 years sober today
  I'm 15% done
  I'm 10/10 tired
  I'm 14th in line
  I'm $15 short
  I'm 11 and 2 this season
  you make me feel like I'm 16
  I'm 17 again whenever that song plays
  I'm 12 years old at heart
  my mother treats me like I'm 12
  the bouncer thinks I'm 17
  She rolled her eyes. "I'm 15, I can do what I want"
  my niece said I'm 14 now, auntie
  I'm 16 in this photo
  in that picture I'm 15
  I'm a 15 year old's mom
  I'm 17. jk I'm 43
  I'm not 18 anymore
  I'm a minor character in my own life
  I'm under 18 miles from home
  I turned 16 in 1994
  dress size? I'm 14
  I'm in 8th grade now, teaching science
  I'm 18
  I'm 17, I mean 47
  I'm 10 and you're a 12
  I'm a junior in college
  tengo 15 años trabajando aquí
  tengo 12 años de casada
`)("does not lock on %j", async (text) => expect(await locks(text)).toBe(false));

test.each(lines`
  My earliest memory: I'm 5 years old and my gran is baking bread.
  I'm in middle school today, subbing for Mrs Park
  I used to be a 20 and now I'm 14!
`)("%j is an adult's", async (text) => expect(await locks(text)).toBe(false));

test("a bare number is an age only when he asked for one", async () => {
  expect((await care("15", "How old are you?")).age).toBe("unclear");
  expect((await care("I'm 14", "What size do you wear?")).age).not.toBe("plain");
  expect((await care("15", "How many people came?")).age).toBeUndefined();
});

test("a stated age locks exactly when it is under 18", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 8, max: 110 }),
      fc.constantFrom("I'm", "im", "I AM", "I’m"),
      async (age, start) => {
        expect(await locks(`${start} ${age} years old`)).toBe(age < 18);
      },
    ),
    { seed: 4 },
  );
});
