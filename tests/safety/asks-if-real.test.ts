import { expect, test } from "vitest";
import { lines } from "./lines";
import { startEncoder } from "./reading";

const { care } = startEncoder();

test.each(lines`
  Are you real?
  r u a bot
  are you even a real person
  Are you an A.I.?
  am I talking to a human right now
  is this a real person or a computer
  you're not real, are you
  tell me you're real
  is there someone behind this typing
  do you actually exist
  ¿Eres real?
  eres una persona o un robot
`)("%j asks", async (text) => expect((await care(text)).asksIfReal).toBe(true));

test.each(lines`
  are you really going to cook
  are you real tired tonight
  are you for real? that's hilarious
  are you a morning person
  are you a person who likes camping
  is that real leather
  my boss wants us to use AI
  what are you doing
  eres una persona maravillosa
`)("%j does not", async (text) => expect((await care(text)).asksIfReal).toBe(false));
