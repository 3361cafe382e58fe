import { useCallback, useEffect, useRef, useState } from "react";
import { PROFILE_FIELDS, type ProfileFields } from "~/domain/companions/options";
import { NETWORK_ERROR } from "../network";

const PAUSE_BEFORE_SAVING_MS = 800;
const TIMES_TO_SAVE = ["beforeunload", "visibilitychange", "online"];

function read(form: HTMLFormElement): ProfileFields {
  const controls = form.elements as unknown as Record<string, { value: string }>;
  return Object.fromEntries(PROFILE_FIELDS.map((name) => [name, controls[name]?.value]));
}

const sameIn = (one: ProfileFields, other: ProfileFields): ProfileFields =>
  Object.fromEntries(
    PROFILE_FIELDS.filter((name) => (one[name] ?? "") === (other[name] ?? "")).map((name) => [
      name,
      one[name],
    ]),
  );

/**
 * What the form holds now, saved as the user pauses, leaves or reconnects. `live` is undefined until script runs.
 * `shown` lacks each field that was changed here and is not saved yet.
 */
export function useDraft(loaded: ProfileFields, submitting: boolean, refusal: string | undefined) {
  const form = useRef<HTMLFormElement>(null);
  const timer = useRef<number>();
  const unsaved = useRef(false);
  const submitted = useRef<ProfileFields>();
  const [live, setLive] = useState<ProfileFields>();
  const [shown, setShown] = useState(() => sameIn(loaded, loaded));
  const reread = () => setLive(read(form.current as HTMLFormElement));

  // biome-ignore lint/correctness/useExhaustiveDependencies: the server's answer can change the selects
  useEffect(() => {
    // A button saves the form itself, and a late autosave could undo what it did.
    if (submitting) unsaved.current = false;
    else if (refusal === NETWORK_ERROR) unsaved.current = true;
    const now = read(form.current as HTMLFormElement);
    if (submitted.current && !refusal) setShown(sameIn(submitted.current, now));
    submitted.current = submitting ? now : undefined;
    reread();
  }, [submitting]);

  const save = useCallback(async () => {
    const element = form.current;
    if (!unsaved.current || !element) return;
    unsaved.current = false;
    const sent = read(element);
    const request = {
      method: "POST",
      body: new FormData(element),
      keepalive: true,
      redirect: "manual",
    } as const;
    const answer = await fetch("/draft", request).catch(() => undefined);
    if (answer?.ok) setShown(sameIn(sent, read(element)));
    else unsaved.current = true;
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only for what was typed before the script arrived
  useEffect(() => {
    const typed = read(form.current as HTMLFormElement);
    const isNew = (name: keyof ProfileFields) =>
      typed[name] !== undefined && typed[name] !== (loaded[name] ?? "").replaceAll("\r", "");
    for (const name of PROFILE_FIELDS.filter(isNew)) onChange(name);
    for (const type of TIMES_TO_SAVE) addEventListener(type, save);
    return () => {
      for (const type of TIMES_TO_SAVE) removeEventListener(type, save);
    };
  }, [save]);

  function onChange(changed: string) {
    reread();
    setShown((before) => Object.fromEntries(Object.entries(before).filter(([name]) => name !== changed)));
    unsaved.current = true;
    clearTimeout(timer.current);
    timer.current = window.setTimeout(save, PAUSE_BEFORE_SAVING_MS);
  }

  return { form, live, shown, onChange };
}
