// Our own export, from any release: his profile, the conversation, the memories and the media.
import { buffer, text } from "node:stream/consumers";
import { fileName } from "../../companions/media";
import { HIS_FIELDS } from "../../companions/options";
import { storyFields } from "../../companions/our-story";
import { PROOF_FILE } from "../../companions/portrait-proof";
import { BODY_LIMITS, TEXT_LIMITS } from "../../limits";
import { oneLine } from "../../text";
import { leaveOut, type PackedFile, type Version } from "../parts";
import type { Stage } from "../stage";
import { IMPORT_LIMITS } from "../view";
import type { ArchivedFile } from "./archive";
import { type Row, rowsOf, type Table } from "./export-rows";
import { MEGABYTE, stringIn, tooLarge, unreadable } from "./text";

type Tables = { [Name in Exclude<Table, "Message">]: Row<Name>[] };

const LONGEST_PROOF = 64;
const SPOKEN = ["chat", "greeting", "checkIn", "picture"] as const;
const ATTACHED = ["photo", "picture", "recording", "speech"] as const;

function profileOf(him: Row<"Companion">) {
  const { voiceId, ownSeed, howWeMet, weddingDate = null, birthday = null } = him;
  const typed = (value: unknown) => stringIn(value).slice(0, 2 * TEXT_LIMITS.biography);
  const fields = {
    ...Object.fromEntries(HIS_FIELDS.map((name) => [name, typed(him[name])])),
    ...storyFields({ howWeMet: typed(howWeMet), weddingDate, birthday }),
  };
  return {
    fields,
    voiceId,
    ownSeed,
    generated: him.portraitState === "generated",
    hasWorld: Boolean(him.world),
  };
}

/** Returns whether it is new here. */
async function stageMessage(stage: Stage, him: Row<"Companion">, message: Row<"Message">): Promise<boolean> {
  const { id: n, sender, channel, explicit, forgotten, referred, edited, versions = 1 } = message;
  const kind = SPOKEN.find((spoken) => spoken === message.kind);
  if (!kind || (sender !== "user" && sender !== "husband") || message.status !== "sent") {
    leaveOut(stage.summary, "notice");
    return false;
  }
  // What this very marriage lacks, and did not clear, the user has deleted.
  if (him.id === stage.companion?.id && n > stage.companion.clearedThrough) {
    leaveOut(stage.summary, "known");
    return false;
  }
  const said = {
    n,
    speaker: stage.speaker(sender === "user" ? "You" : oneLine(stringIn(him.name)), sender),
    text: message.content,
    when: { at: message.createdAt, exact: true as const },
    flags: { kind, channel, explicit, forgotten, referred, edited },
    drawn: n <= (him.factsThrough ?? n),
  };
  const isNew = await stage.say(said, { mayBeEmpty: true });
  if (isNew) leaveOut(stage.summary, "swipe", versions - 1);
  return isNew;
}

async function stageMemories(
  stage: Stage,
  { Fact: facts }: Tables,
  isNew: (n: number | undefined) => boolean,
) {
  const sources = new Map(facts.map(({ id, messageId }) => [id, messageId]));
  const threads = new Map<string, Version[]>();
  for (const { id: _, thread, messageId, basedOnId, ...version } of facts) {
    const versions = threads.get(thread) ?? [];
    versions.push({ ...version, n: messageId ?? sources.get(basedOnId ?? 0) });
    // Threads stay in the order of their latest versions.
    threads.delete(thread);
    threads.set(thread, versions);
  }
  for (const versions of threads.values()) {
    if (isNew(versions.at(-1)?.n)) await stage.remember({ versions });
    else leaveOut(stage.summary, "known");
  }
}

async function stageFiles(
  stage: Stage,
  tables: Tables,
  archive: Map<string, ArchivedFile>,
  isNew: (n: number | undefined) => boolean,
) {
  const albums = new Map(tables.Album.map(({ id, ...album }) => [id, album]));
  const facts = new Map(tables.Fact.map(({ id, text, toldAt }) => [id, { text, toldAt }]));
  const places = new Map<string | undefined, PackedFile["album"]>();
  for (const { mediaId, albumId, scene, factId } of tables.AlbumPicture) {
    const album = albums.get(albumId);
    if (album) places.set(mediaId, { ...album, scene, memory: facts.get(factId ?? 0) });
  }
  const proofFile = archive.get(PROOF_FILE);
  const proof = proofFile && proofFile.size <= LONGEST_PROOF ? await text(proofFile.chunks()) : undefined;
  for (const media of tables.Media) {
    const { messageId: n, createdAt, seconds } = media;
    const album = media.kind === "picture" ? places.get(media.id) : undefined;
    const isPortrait = media.id === tables.Companion[0]?.portraitId && !stage.companion;
    const kind = isPortrait
      ? "portrait"
      : (n !== undefined || album) && ATTACHED.find((kind) => kind === media.kind);
    if (!kind) continue;
    const file = archive.get(fileName(media).toLowerCase());
    if (!isNew(n)) leaveOut(stage.summary, "known");
    else if (!file?.size || file.size > BODY_LIMITS.uploadMegabytes * MEGABYTE)
      leaveOut(stage.summary, "file");
    else
      await stage.keepFile({ kind, createdAt, seconds, n, album, ...(isPortrait && { proof }) }, () =>
        buffer(file.chunks()),
      );
  }
}

export async function readExport(
  json: AsyncIterable<Uint8Array | string>,
  archive: Map<string, ArchivedFile>,
  stage: Stage,
): Promise<void> {
  const tables: Tables = { Companion: [], Fact: [], LifeDay: [], Media: [], Album: [], AlbumPicture: [] };
  const staged = new Set<number>();
  for await (const { table, row } of rowsOf(json)) {
    const [him] = tables.Companion;
    if (table === "Message") {
      if (him && !staged.has(row.id) && (await stageMessage(stage, him, row))) staged.add(row.id);
    } else if ((tables[table] as unknown[]).push(row) > (table === "Companion" ? 1 : IMPORT_LIMITS.rows)) {
      const limit = IMPORT_LIMITS.rows.toLocaleString("en-US");
      throw tooLarge(
        `That export holds too much: the limit is one husband, ${limit} memories and ${limit} files.`,
      );
    }
  }
  const [him] = tables.Companion;
  if (!him)
    throw unreadable("That export holds no husband. It was made before he was created, or after a divorce.");

  const isNew = (n: number | undefined) => (n === undefined ? him.id !== stage.companion?.id : staged.has(n));
  await stageMemories(stage, tables, isNew);
  await stageFiles(stage, tables, archive, isNew);
  if (him.world && !stage.companion) {
    await stage.keepLife({ text: him.world, isWorld: true });
    for (const { day, news } of tables.LifeDay) await stage.keepLife({ text: news, day });
  }
  stage.summary.profile = profileOf(him);
  stage.summary.unused.push(
    "Plans, payments, consents, your date of birth and your phone number",
    "Your settings, nickname and “About me”, and any custom voice",
  );
}
