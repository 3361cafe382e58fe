// His world and his days come only with him. Beside another husband they would be someone else's life.
import type { Context } from "../context";
import { characterCount, TEXT_LIMITS } from "../limits";
import { judgeContent, profileProblem } from "../safety/content";
import { tidy } from "../text";
import { pacer } from "./pace";
import { type Brought, itemsOf, type LifeItem, leaveOut, type Printed } from "./parts";
import { commitStep, type Placing } from "./placing";

/** The rules for a world that the user types. */
const isFit = (text: string) =>
  text !== "" &&
  characterCount(text) <= TEXT_LIMITS.world &&
  !judgeContent(text).explicit &&
  !profileProblem(text);

export async function placeLife(ctx: Context, placing: Placing): Promise<void> {
  const { couple, summary, part } = placing;
  const companionId = couple.companion.id;
  const pace = pacer();
  const items: Printed<LifeItem>[] = [];
  for (const item of itemsOf<LifeItem>(part)) {
    const text = tidy(item.text);
    if (summary.single && isFit(text)) items.push({ ...item, text });
    else leaveOut(summary, "life");
    if (!item.isWorld) summary.handled++;
    await pace();
  }

  await commitStep(ctx, placing, async (tx) => {
    const brought: Brought[] = [];
    for (const { text, isWorld, day, print } of items) {
      // What he began to write at his creation gives way, and only the newest day can be without a date.
      await tx.lifeDay.deleteMany({ where: { companionId, day: isWorld ? undefined : null } });
      if (isWorld) await tx.companion.updateMany({ where: { id: companionId }, data: { world: text } });
      else brought.push([(await tx.lifeDay.create({ data: { companionId, day, news: text } })).id, print]);
    }
    summary.brought.days += brought.length;
    return { brought };
  });
}
