import { type ComponentProps, forwardRef, type ReactNode } from "react";
import { useRequestDetails, useSite } from "./site";

interface Freshness {
  /** Names the marriage, for a form that must not reach a later one. */
  marriage?: string;
  /** The stored values that the form shows, for one that saves only what was changed in it. */
  shown?: Record<string, string | null | undefined>;
}

export function HiddenFields({ marriage, shown }: Freshness) {
  return (
    <>
      <input type="hidden" name="csrf" value={useSite().csrf} />
      {marriage && <input type="hidden" name="marriage" value={marriage} />}
      {shown && <input type="hidden" name="shown" value={JSON.stringify(shown, (_, value) => value ?? "")} />}
    </>
  );
}

/** A post to the page's own address takes its place in the history, so after a failure Back could not restore the text. */
function useOtherAddress(action: string | undefined): string | undefined {
  const url = useRequestDetails()?.url;
  if (!url || (action && action !== url.pathname + url.search)) return action;
  const query = new URLSearchParams(url.search);
  if (query.has("sent")) query.delete("sent");
  else query.set("sent", "");
  return `?${query}`;
}

/** Posts with the anti-forgery token, and leaves validation to the server, whose messages are ours. */
export const PostForm = forwardRef<HTMLFormElement, ComponentProps<"form"> & Freshness & { intent?: string }>(
  ({ intent, marriage, shown, action, children, ...props }, ref) => (
    <form
      method="post"
      action={useOtherAddress(action)}
      suppressHydrationWarning
      noValidate
      ref={ref}
      {...props}
    >
      <HiddenFields marriage={marriage} shown={shown} />
      {intent && <input type="hidden" name="intent" value={intent} />}
      {children}
    </form>
  ),
);

type ButtonProps = ComponentProps<"button"> & {
  look?: "primary" | "secondary" | "quiet" | "danger";
  /** Its label while the form is on the way, on a page with PendingLabels. */
  pending?: string;
};

export function Button({ look = "primary", pending, ...props }: ButtonProps) {
  return <button type="submit" className={`button ${look}`} data-pending={pending} {...props} />;
}

export interface Problem {
  message: string;
  /** The id of its field, if it has one. */
  id?: string;
}

export function ErrorSummary({ problems }: { problems: Problem[] }) {
  if (problems.length === 0) return null;
  const distinct = problems.filter(
    (problem, index) => problems.findIndex(({ message }) => message === problem.message) === index,
  );
  const line = ({ id, message }: Problem) => (id ? <a href={`#${id}`}>{message}</a> : message);
  return (
    // biome-ignore lint/a11y/noAutofocus: without script, this is how the errors are brought to a reader
    <div className="alert bad" role="alert" tabIndex={-1} autoFocus>
      {distinct.length === 1 ? (
        distinct.map((problem) => <p key={problem.message}>{line(problem)}</p>)
      ) : (
        <ul>
          {distinct.map((problem) => (
            <li key={problem.message}>{line(problem)}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

interface Labelled {
  name: string;
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
}

function described({ id, hint, error }: { id: string; hint?: ReactNode; error?: string }) {
  const parts = [hint && `${id}-hint`, error && `${id}-error`].filter(Boolean);
  return { id, "aria-invalid": error ? true : undefined, "aria-describedby": parts.join(" ") || undefined };
}

function Remarks({ id, hint, error }: { id: string; hint?: ReactNode; error?: string }) {
  return (
    <>
      {hint && (
        <p className="field-hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
      {error && (
        <p className="field-error" id={`${id}-error`}>
          <span className="visually-hidden">Error: </span>
          {error}
        </p>
      )}
    </>
  );
}

function labelled<Tag extends "input" | "textarea" | "select">(tag: Tag) {
  const Control = tag as "input";
  return ({ label, hint, error, ...props }: Labelled & ComponentProps<Tag>) => {
    const about = { id: props.id ?? props.name, hint, error };
    return (
      <div className="field">
        <label htmlFor={about.id}>{label}</label>
        <Control className="control" {...(props as ComponentProps<"input">)} {...described(about)} />
        <Remarks {...about} />
      </div>
    );
  };
}

export const Field = labelled("input");
export const TextArea = labelled("textarea");
export const Select = labelled("select");

export function Checkbox({ label, hint, error, defaultValue, ...props }: Labelled & ComponentProps<"input">) {
  const about = { id: props.id ?? props.name, hint, error };
  return (
    <div>
      <label className="check">
        <input type="checkbox" defaultChecked={Boolean(defaultValue)} {...props} {...described(about)} />
        <span>{label}</span>
      </label>
      <Remarks {...about} />
    </div>
  );
}
