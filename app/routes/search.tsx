import { json, type LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { searchChat } from "~/domain/memory/search/search";
import { Refusal } from "~/domain/refusal";
import { oneLine } from "~/domain/text";
import { readId } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { STATUSES } from "~/http/statuses";
import styles from "~/ui/memory/memory.css?inline";
import { Search, type SearchProps } from "~/ui/memory/search";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Search", styles: [styles] };

export async function loader(args: LoaderFunctionArgs) {
  const { companion } = await requireCouple(args);
  const query = new URL(args.request.url).searchParams;
  const page = { name: companion.name, search: oneLine(query.get("q") ?? "") };
  try {
    const results = await searchChat(
      args.context.ctx,
      companion.id,
      page.search,
      readId(query.get("before")),
    );
    return json<SearchProps>({ ...page, results });
  } catch (error) {
    if (error instanceof Refusal)
      return json<SearchProps>({ ...page, error: error.message }, STATUSES[error.code]);
    throw error;
  }
}

export default function SearchRoute() {
  return <Search {...useLoaderData<typeof loader>()} />;
}
