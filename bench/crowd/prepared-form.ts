import { once } from "node:events";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";

/**
 * A form with a file, encoded once, and a function that posts it to the chat and gives the status.
 * `fetch` would copy the file for every sender, and take more of the machine than the server does.
 */
export async function preparedForm(fields: Record<string, string | Blob>) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ csrf: "token", ...fields })) form.set(name, value);
  const encoded = new Response(form);
  const type = encoded.headers.get("Content-Type");
  const body = Buffer.from(await encoded.arrayBuffer());
  return async (visitor): Promise<number> => {
    const headers = { ...visitor.headers, Cookie: visitor.cookieHeader, "Content-Type": type };
    const [response] = await once(
      request(`${visitor.url}/chatbot/actions`, { method: "POST", headers }).end(body),
      "response",
    );
    await buffer(response);
    return response.statusCode;
  };
}

export type PreparedForm = Awaited<ReturnType<typeof preparedForm>>;
