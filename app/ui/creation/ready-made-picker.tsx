import { Button } from "../form";
import type { StepProps } from "./step";

export function ReadyMadePicker({ data, busy }: Pick<StepProps, "data" | "busy">) {
  const { readyMade, started, fields, portrait } = data;
  if (started && portrait.id) {
    return (
      <section className="card started">
        <img src={`/media/${portrait.id}`} width={320} height={400} alt="" />
        <h2>{fields.name} is ready</h2>
        <p className="muted">Meet him now, or change anything below first.</p>
        <Button name="intent" value="finish" disabled={busy !== undefined}>
          Meet {fields.name}
        </Button>
        <Button look="quiet" name="intent" value="others" disabled={busy !== undefined}>
          See the others
        </Button>
      </section>
    );
  }
  return (
    <section className="stack">
      <p className="muted centered">Start from one of these, or make your own below.</p>
      <div className="ready-made">
        {readyMade.map(({ id, name, gist }) => (
          <button key={id} type="submit" name="intent" value={`start:${id}`} disabled={busy !== undefined}>
            <img src={`/faces/${id}.webp`} width={240} height={300} alt="" />
            <strong>{name}</strong>
            <small>{gist}</small>
          </button>
        ))}
      </div>
      <Button look="quiet" name="intent" value="leave:/import">
        Already have a companion? Import him
      </Button>
    </section>
  );
}
