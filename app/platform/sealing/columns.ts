import type { Prisma } from "../database/generated/client";

/** What a column holds. Only "sealed" is unreadable in a stolen database. */
type Holds =
  /** Anything said, typed, shown or chosen in a marriage, or worked out from that. */
  | "sealed"
  /** The login, billing and consents, which outlive a marriage and its key. */
  | "account"
  /** The product's own words, states and references. */
  | "ours"
  /** A hash of a random secret, or one whose key is not in the database. */
  | "hash"
  /** Typed for the operator to read, and tied to nobody. */
  | "feedback";

type Scalars<Table extends Prisma.ModelName> = Prisma.TypeMap["model"][Table]["payload"]["scalars"];

/** Columns of free text or bytes, ids aside. */
type Free<Row> = {
  [Column in keyof Row]: Column extends "id" | `${string}Id`
    ? never
    : string extends Row[Column]
      ? Column
      : NonNullable<Row[Column]> extends Uint8Array
        ? Column
        : never;
}[keyof Row];

type Classified = {
  [Table in Prisma.ModelName as [Free<Scalars<Table>>] extends [never] ? never : Table]: Record<
    Free<Scalars<Table>>,
    Holds
  > &
    Partial<Record<keyof Scalars<Table>, Holds>>;
};

/**
 * Every column of free text or bytes, and any other that is sealed. Neither the compiler nor the tests
 * accept one that is missing. The database layer seals and opens from this list alone.
 */
export const COLUMNS: Classified = {
  User: {
    email: "account",
    fullName: "account",
    passwordHash: "account",
    pinHash: "account",
    termsVersion: "ours",
    timeZone: "account",
    birthDate: "account",
    nickname: "sealed",
    pronouns: "sealed",
    aboutMe: "sealed",
    talkStyle: "sealed",
  },
  Session: { browser: "account", system: "account", address: "account" },
  PushSubscription: { endpoint: "account", p256dh: "account", auth: "account" },
  KnownNetwork: { address: "account" },
  EmailToken: { email: "account", secretHash: "hash" },
  TermsAcceptance: { version: "ours", userAgent: "account", metadata: "account" },
  IdentityMark: { hash: "hash" },
  ReferralCount: { kind: "ours" },
  DivorceReason: { month: "ours", reason: "feedback" },

  Companion: {
    name: "sealed",
    occupation: "sealed",
    biography: "sealed",
    hobbies: "sealed",
    age: "sealed",
    ethnicity: "sealed",
    eyeColor: "sealed",
    bodyType: "sealed",
    hairLength: "sealed",
    hairColor: "sealed",
    speakingStyle: "sealed",
    voiceType: "sealed",
    tone: "sealed",
    voiceId: "sealed",
    consistentSeed: "sealed",
    unsent: "sealed",
    beard: "sealed",
    glasses: "sealed",
    lookNote: "sealed",
    howWeMet: "sealed",
    weddingDate: "sealed",
    birthday: "sealed",
    world: "sealed",
    chatModel: "ours",
  },
  Draft: { fields: "sealed", voiceId: "sealed", portraitError: "ours" },
  Message: {
    content: "sealed",
    attachment: "sealed",
    hint: "sealed",
    key: "ours",
    quotes: "ours",
    model: "ours",
  },
  ReplyVersion: { content: "sealed", quotes: "ours", model: "ours" },
  Feedback: { shared: "sealed", model: "ours" },
  LifeDay: { news: "sealed", day: "ours" },
  Media: { type: "ours", smallType: "ours", paidWith: "ours" },

  MemoryTurn: { entry: "sealed", passages: "sealed", vector: "sealed" },
  Fact: {
    text: "sealed",
    subject: "sealed",
    happensOn: "sealed",
    meaning: "sealed",
    vector: "sealed",
    thread: "ours",
    kind: "ours",
    source: "ours",
  },

  Import: { summary: "sealed" },
  ImportPart: { items: "sealed", brought: "sealed" },

  CustomVoice: { description: "sealed", provider: "ours" },
  Album: { key: "ours" },

  Phone: { number: "sealed", numberHash: "hash", toldPause: "ours" },
  PhoneCode: { number: "sealed", codeHash: "hash" },
  SmsConsent: { wording: "ours" },
  Text: { number: "sealed", body: "sealed", fault: "ours", sid: "ours" },
  CheckIn: { frequency: "ours", timeOfDay: "ours" },

  AccessPeriod: { plan: "ours", source: "ours", reference: "ours" },
  QuotaEntry: { reference: "ours", allowance: "ours", per: "ours" },
  Order: { plan: "ours", checkoutUrl: "account", country: "account", region: "account" },
  Payment: { plan: "ours" },
  BillingConsent: { wording: "ours" },

  Job: { kind: "ours", subject: "ours" },
  Secret: { name: "ours", value: "ours" },
  Spend: { day: "ours", provider: "ours" },
  Alert: { cause: "ours", advice: "ours" },
  SupportAction: { action: "ours", operator: "ours" },

  Tally: { name: "ours", day: "ours", label: "ours", detail: "ours" },
  Progress: { activeOn: "account" },
  Operator: { codeKey: "account" },
  CancelReason: { month: "ours", choice: "ours", note: "feedback" },
  Observation: { name: "ours", result: "ours" },
};

/** The sealed columns of each table that has any. */
export const SEALED: Record<string, string[]> = Object.fromEntries(
  Object.entries(COLUMNS).flatMap(([table, columns]) => {
    const sealed = Object.entries(columns).flatMap(([name, holds]) => (holds === "sealed" ? name : []));
    return sealed.length > 0 ? [[table, sealed]] : [];
  }),
);
