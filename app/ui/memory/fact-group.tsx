import type { FactView } from "~/domain/memory/facts/kinds";
import { FactItem } from "./fact-item";

const SHOWN_AT_FIRST = 5;

interface FactGroupProps {
  id: string;
  title: string;
  facts: FactView[];
  name: string;
}

/** The newest few are open, so that the page stays short however much he knows. */
export function FactGroup({ id, title, facts, name }: FactGroupProps) {
  const open = id === "pinned" || facts.length <= SHOWN_AT_FIRST + 1 ? facts.length : SHOWN_AT_FIRST;
  const list = (some: FactView[]) => (
    <ul className="card rows">
      {some.map((fact) => (
        <FactItem key={fact.id} fact={fact} name={name} />
      ))}
    </ul>
  );
  return (
    <section className="fact-group" id={id}>
      <h2>{title}</h2>
      {list(facts.slice(0, open))}
      {facts.length > open && (
        <details>
          <summary>{`${facts.length - open} earlier`}</summary>
          {list(facts.slice(open))}
        </details>
      )}
    </section>
  );
}
