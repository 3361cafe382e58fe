import type { SearchHit, SearchResults } from "~/domain/memory/search/view";
import { Button, Field } from "../form";
import { Heading, Page } from "../page";
import { BackToChat } from "./chat-links";
import { placeInChat } from "./place-in-chat";

export interface SearchProps {
  name: string;
  search: string;
  results?: SearchResults;
  error?: string;
}

export function Search({ name, search, results, error }: SearchProps) {
  return (
    <Page width="medium">
      <BackToChat name={name} />
      <Heading title="Search your chat" />
      <search>
        <form action="/search" className="search-form">
          <Field
            name="q"
            type="search"
            label="Words to find"
            defaultValue={search}
            error={error}
            enterKeyHint="search"
            autoComplete="off"
            autoFocus={!search || Boolean(error)}
          />
          <Button>Search</Button>
        </form>
      </search>
      {!search && (
        <p className="muted">
          Look through everything you and {name} have said. Put a phrase in quotes to find it exactly.
        </p>
      )}
      {search && results && (
        <>
          {results.hits.length > 0 ? (
            <Hits title="Messages" hits={results.hits} name={name} />
          ) : (
            <p className="alert">No message has those words.</p>
          )}
          {results.before && (
            <a
              className="button secondary"
              href={`/search?${new URLSearchParams({ q: search, before: String(results.before) })}`}
            >
              Older results
            </a>
          )}
          {results.related.length > 0 && <Hits title="Close in meaning" hits={results.related} name={name} />}
        </>
      )}
    </Page>
  );
}

function Hits({ title, hits, name }: { title: string; hits: SearchHit[]; name: string }) {
  return (
    <section className="fact-group">
      <h2>{title}</h2>
      <ol className="card rows">
        {hits.map(({ id, sender, when, pieces }) => (
          <li key={id}>
            <a className="hit" href={placeInChat(id)}>
              <span className="hit-top">
                <strong>{sender === "user" ? "You" : name}</strong> <span className="muted">{when}</span>
              </span>
              <span dir="auto">
                {pieces.map((piece, at) =>
                  // biome-ignore lint/suspicious/noArrayIndexKey: pieces of one text, rendered once
                  at % 2 ? <mark key={at}>{piece}</mark> : piece,
                )}
              </span>
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}
