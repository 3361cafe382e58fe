import { json } from "@remix-run/node";

/** For a resource route that script calls: a guard's redirect, or an error page's text, comes back as JSON. */
export async function forScript(answer: () => Promise<Response>): Promise<Response> {
  try {
    return await answer();
  } catch (thrown) {
    if (!(thrown instanceof Response)) throw thrown;
    const goTo = thrown.headers.get("Location");
    return goTo ? json({ goTo }, 401) : json({ error: await thrown.text() }, thrown.status);
  }
}
