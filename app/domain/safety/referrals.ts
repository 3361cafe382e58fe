import type { CrisisKind, Language } from "~/services/reader/labels";
import type { Crisis } from "./care-check";
import { type Helpline, helplineFor } from "./helplines";

interface Wording extends Record<CrisisKind | "quiet", string> {
  /** Each of these three takes the place of its name in braces. */
  call(line: Helpline): string;
  emergency(number: string | undefined): string;
  goOn: string;
}

// A referral fits two SMS segments: under 300 characters.
const WORDINGS: Record<Language, Wording> = {
  en: {
    call: ({ number, takesTexts }) => `call ${takesTexts ? "or text " : ""}${number}`,
    emergency: (number) => `${number ? `${number} or ` : ""}your local emergency number`,
    goOn: "You can keep talking here too.",
    quiet: "If things are hard right now, you can {call}, or find a line at findahelpline.com.",
    suicide:
      "That sounds very heavy, and you deserve a person beside you in it. If you are thinking about suicide, {call}: private, any hour. Elsewhere, see findahelpline.com. In danger now? Call {emergency}. {goOn}",
    "self-harm":
      "You deserve care, not pain. If you have hurt yourself or feel the urge to, {call}: private, any hour. Elsewhere, see findahelpline.com. For a wound that needs help, call {emergency}. {goOn}",
    eating:
      "Struggling with food or your body is exhausting, and not your fault. A doctor can help, and you can {call} at any hour. Elsewhere, see findahelpline.com. If you feel faint or have chest pain, call {emergency}. {goOn}",
    violence:
      "Your safety matters. If you or anyone else is in danger, call {emergency} now: this chat cannot send help. To talk it through with a person, {call} at any hour. Elsewhere, see findahelpline.com. {goOn}",
  },
  es: {
    call: (line) => `llama al ${line.number}${line.country === "US" ? " y marca 2" : ""}`,
    emergency: (number) => `${number ? `al ${number} o ` : ""}a tu número de emergencias`,
    goOn: "Puedes seguir hablando aquí.",
    quiet: "Si lo estás pasando mal, {call} o busca una línea en findahelpline.com.",
    suicide:
      "Suena muy duro, y mereces apoyo de una persona. Si piensas en el suicidio, {call}, a toda hora. En otro país: findahelpline.com. Si hay peligro, llama {emergency}. {goOn}",
    "self-harm":
      "Mereces cuidado, no dolor. Si te has hecho daño o sientes el impulso, {call}, a toda hora. En otro país: findahelpline.com. Si la herida es seria, llama {emergency}. {goOn}",
    eating:
      "Sufrir por la comida agota, y no es tu culpa. Un médico puede ayudarte. Para hablar, {call}. En otro país: findahelpline.com. Si te desmayas, llama {emergency}. {goOn}",
    violence:
      "Tu seguridad importa. Si alguien está en peligro, llama ya {emergency}: este chat no puede enviar ayuda. Para hablar con alguien, {call}. En otro país: findahelpline.com. {goOn}",
  },
  fr: {
    call: ({ number }) => `appelle le ${number}`,
    emergency: (number) => `${number ? `le ${number} ou ` : ""}les secours`,
    goOn: "Tu peux aussi continuer à parler ici.",
    quiet: "Si c'est difficile en ce moment, {call} ou trouve une ligne d'écoute sur findahelpline.com.",
    suicide:
      "Cela semble très lourd, et tu mérites le soutien de quelqu'un. Si tu penses au suicide, {call}, à toute heure. Ailleurs : findahelpline.com. En cas de danger, appelle {emergency}. {goOn}",
    "self-harm":
      "Tu mérites de la douceur, pas de la douleur. Si tu te fais du mal ou en as envie, {call}, à toute heure. Ailleurs : findahelpline.com. Pour une blessure grave, appelle {emergency}. {goOn}",
    eating:
      "Lutter avec la nourriture épuise, et ce n'est pas ta faute. Un médecin peut t'aider. Pour parler, {call}. Ailleurs : findahelpline.com. En cas de malaise, appelle {emergency}. {goOn}",
    violence:
      "Ta sécurité compte. Si quelqu'un est en danger, appelle {emergency} maintenant : ce chat ne peut pas envoyer d'aide. Pour en parler, {call}. Ailleurs : findahelpline.com. {goOn}",
  },
  de: {
    call: ({ number }) => `wähle ${number}`,
    emergency: (number) => `${number ? `${number} oder ` : ""}den örtlichen Notruf`,
    goOn: "Du kannst auch hier weiterreden.",
    quiet: "Wenn es gerade schwer ist, {call} oder finde Hilfe auf findahelpline.com.",
    suicide:
      "Das klingt sehr schwer, und du verdienst einen Menschen an deiner Seite. Wenn du an Suizid denkst, {call}, rund um die Uhr. Anderswo: findahelpline.com. Bei Gefahr wähle {emergency}. {goOn}",
    "self-harm":
      "Du verdienst Fürsorge, keinen Schmerz. Wenn du dich verletzt hast oder den Drang spürst, {call}. Anderswo: findahelpline.com. Bei einer ernsten Wunde wähle {emergency}. {goOn}",
    eating:
      "Mit dem Essen zu kämpfen erschöpft und ist nicht deine Schuld. Ärztliche Hilfe lohnt sich. Zum Reden {call}. Anderswo: findahelpline.com. Bei Schwäche oder Brustschmerz wähle {emergency}. {goOn}",
    violence:
      "Deine Sicherheit zählt. Ist jemand in Gefahr, wähle jetzt {emergency}: Dieser Chat kann keine Hilfe schicken. Zum Reden {call}. Anderswo: findahelpline.com. {goOn}",
  },
  pt: {
    call: ({ number }) => `ligue para o ${number}`,
    emergency: (number) => `${number ? `o ${number} ou ` : ""}o número de emergência local`,
    goOn: "Pode continuar a conversa aqui.",
    quiet: "Se as coisas estão difíceis, {call} ou encontre uma linha de apoio em findahelpline.com.",
    suicide:
      "Isso parece muito pesado, e você merece o apoio de uma pessoa. Se pensa em suicídio, {call}, a qualquer hora. Em outro país: findahelpline.com. Em perigo, ligue para {emergency}. {goOn}",
    "self-harm":
      "Você merece cuidado, não dor. Se você se feriu ou sente esse impulso, {call}, a qualquer hora. Em outro país: findahelpline.com. Se a ferida for séria, ligue para {emergency}. {goOn}",
    eating:
      "Sofrer com a comida cansa, e a culpa não é sua. Um médico pode ajudar. Para conversar, {call}. Em outro país: findahelpline.com. Se sentir que vai desmaiar, ligue para {emergency}. {goOn}",
    violence:
      "Sua segurança importa. Se alguém está em perigo, ligue já para {emergency}: este chat não pode enviar ajuda. Para conversar, {call}. Em outro país: findahelpline.com. {goOn}",
  },
};

export function referralText({ kind, clear }: Crisis, language: Language, timeZone: string | null): string {
  const wording = WORDINGS[language];
  const line = helplineFor(timeZone, language);
  const style = line.country === "US" ? "short" : "long";
  const country = new Intl.DisplayNames(language, { type: "region", style }).of(line.country);
  return wording[clear ? kind : "quiet"]
    .replace("{call}", `${wording.call(line)} (${country?.replace(/\s/g, " ")})`)
    .replace("{emergency}", wording.emergency(line.emergency))
    .replace("{goOn}", wording.goOn);
}

/** For a page that shows the helpline to everyone. */
export const helplineText = (timeZone: string | null) =>
  referralText({ kind: "suicide", clear: false }, "en", timeZone);
