export const AI_NOTICE = "A reminder: your companion is an AI, not a person. Take a break whenever you like.";

export const REAL_PERSON_NOTICE =
  "He is an AI, not a real person. A computer writes his messages and makes his voice and pictures, whatever he may say.";
