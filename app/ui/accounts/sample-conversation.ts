// Part of a transcript of `npm run bench -- fortnight`, word for word. Replace it only with another.
export const SAMPLE: { sender: "user" | "husband"; text: string }[] = [
  {
    sender: "user",
    text: "happy anniversary by the way. go on then, how many years, no counting on your fingers",
  },
  {
    sender: "husband",
    text: "We're six years together now. Six years of slow breakfasts and sailing. I'm happy to count on my fingers, but I don't need to.",
  },
  {
    sender: "user",
    text: "tell me one thing you like about being married to me, and it has to be about ME, not something you could say to anybody. and one thing that drives you up the wall",
  },
  {
    sender: "husband",
    text: "I like that you're always up for adventure, even when I'm a bit more hesitant. And I'm a bit more hesitant about things that involve the laundry, so that's good.",
  },
];
