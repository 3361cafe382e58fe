const anyOf = (words: string) => `(?:${words.trim().split(/,\s*/).join("|")})`;

export const RELATION = anyOf(`
  best friend, (?:mother|father|sister|brother|son|daughter)-in-law, step(?:mom|mum|mother|dad|father|son|daughter),
  mother, mom, mum, father, dad, parents, sister, brother, twin, sibling, son, daughter, kid, child, children, baby,
  grand(?:mother|father|ma|pa|dad|son|daughter|child|children|kid|parents), nan, nana, granny, aunt, auntie, uncle,
  cousin, niece, nephew, ex-husband, ex-wife, ex, wife, partner, boyfriend, girlfriend, friend, roommate, flatmate,
  neighbou?r, boss, manager, colleague, co-?worker, therapist, doctor, landlord, landlady,
  dog, puppy, cat, kitten, rabbit, bunny, hamster, parrot, bird, horse, tortoise, turtle, goldfish, fish, snake,
  guinea pig, gecko, ferret, beagle, labrador, greyhound, terrier, spaniel, retriever, poodle, pug, corgi, pet`);

export const CONDITION = anyOf(`
  asthma, diabetes, adhd, autism, anxiety, depression, insomnia, migraines, arthritis, epilepsy, dyslexia, cancer,
  co?eliac, ibs, ptsd, eczema, endometriosis, fibromyalgia`);
