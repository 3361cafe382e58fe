import type { LoaderFunctionArgs } from "@remix-run/node";
import { growingFormat } from "~/domain/messages/formatting/formatted";
import { findMessage } from "~/domain/messages/store/read";
import { readId } from "~/http/forms";
import { notFound, requireCouple, requireSession } from "~/http/guards";
import { openStream } from "~/http/streams";
import { replyFrame } from "~/ui/chat/reply-frame";

/** The pending bubble without script: a page that stays open until the reply ends. */
export async function loader(args: LoaderFunctionArgs) {
  const { ctx, nonce } = args.context;
  const { companion } = await requireCouple(args);
  const { sessionId } = await requireSession(args);
  const id = readId(args.params.id);
  if (id === undefined || !(await findMessage(ctx.db, companion.id, id))) return notFound();

  return openStream(args.context, sessionId, "text/html; charset=utf-8", ({ write, end, signal }) => {
    const frame = replyFrame(nonce);
    const format = growingFormat();
    async function endIfSettled() {
      const reply = await findMessage(ctx.db, companion.id, id as number).catch(() => null);
      if (reply?.status === "pending") return;
      write(frame.show(format(reply?.content ?? "")));
      end();
    }
    write(frame.start);
    ctx.presence.view(companion.id, signal);
    ctx.live.watch(companion.id, signal, (event) => {
      if (event.type === "changed") void endIfSettled();
      else if (event.replyId === id) write(frame.show(format(event.text)));
    });
    void endIfSettled();
    return { onPing: () => write("<!-- ping -->") };
  });
}
