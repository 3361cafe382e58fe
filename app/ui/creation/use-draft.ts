import { useCallback, useEffect, useRef, useState } from "react";
import { PROFILE_FIELDS, type ProfileFields } from "~/domain/companions/options";

const PAUSE_BEFORE_SAVING_MS = 800;
const TIMES_TO_SAVE = ["beforeunload", "visibilitychange", "online"];

function read(form: HTMLFormElement): ProfileFields {
  const controls = form.elements as unknown as Record<string, { value: string }>;
  return Object.fromEntries(PROFILE_FIELDS.map((name) => [name, controls[name]?.value]));
}

/** What the form holds now, saved as the user pauses, leaves or reconnects. `live` is undefined until script runs. */
export function useDraft(submitting: boolean, submissionLost: boolean) {
  const form = useRef<HTMLFormElement>(null);
  const timer = useRef<number>();
  const unsaved = useRef(false);
  const [live, setLive] = useState<ProfileFields>();
  const reread = () => setLive(read(form.current as HTMLFormElement));

  // biome-ignore lint/correctness/useExhaustiveDependencies: the server's answer can change the selects
  useEffect(() => {
    // A button saves the form itself, and a late autosave could undo what it did.
    if (submitting) unsaved.current = false;
    else if (submissionLost) unsaved.current = true;
    reread();
  }, [submitting]);

  const save = useCallback(() => {
    if (!unsaved.current || !form.current) return;
    unsaved.current = false;
    const body = new FormData(form.current);
    fetch("/draft", { method: "POST", body, keepalive: true }).catch(() => {
      unsaved.current = true;
    });
  }, []);

  useEffect(() => {
    for (const type of TIMES_TO_SAVE) addEventListener(type, save);
    return () => {
      for (const type of TIMES_TO_SAVE) removeEventListener(type, save);
    };
  }, [save]);

  function onChange() {
    reread();
    unsaved.current = true;
    clearTimeout(timer.current);
    timer.current = window.setTimeout(save, PAUSE_BEFORE_SAVING_MS);
  }

  return { form, live, onChange };
}
