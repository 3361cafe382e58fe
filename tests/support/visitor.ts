const PHONE =
  "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36";

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

/** What a person would read on the page. */
export function textOf(html) {
  return html
    .replace(/<(script|style)[\s\S]*?<\/\1>|<!-- -->/g, "")
    .replace(/<[^>]+>/g, " ")
    .replace(/&(amp|lt|gt|quot|#x27);/g, (entity) => ENTITIES[entity])
    .replace(/\s+/g, " ");
}

/** A browser without script: it keeps cookies, follows redirects and sends the forms' token. */
export class Visitor {
  cookies = new Map();
  headers = { "User-Agent": PHONE };

  constructor(url) {
    this.url = url;
  }

  get cookieHeader() {
    return [...this.cookies].map((pair) => pair.join("=")).join("; ");
  }

  /** One request, as a plain Response. */
  async fetch(path, { headers, ...init } = {}) {
    const response = await fetch(new URL(path, this.url), {
      redirect: "manual",
      ...init,
      headers: { ...this.headers, Cookie: this.cookieHeader, ...headers },
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(cookie);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  /** The page that the request ends on. */
  async get(path, init) {
    const response = await this.fetch(path, init);
    const html = await response.text();
    const { status, headers } = response;
    if (headers.has("Location")) return this.get(headers.get("Location"));
    this.token = /name="csrf" value="(\w+)"/.exec(html)?.[1] ?? this.token;
    const { pathname, search } = new URL(path, this.url);
    return { status, headers, html, text: textOf(html), path: pathname, search };
  }

  /** A form's body, with the token. A Blob among the fields makes it multipart. */
  async form(fields) {
    if (!this.token) await this.get("/login");
    const entries = Object.entries({ csrf: this.token, ...fields }).filter(
      ([, value]) => value !== undefined,
    );
    const body = entries.some(([, value]) => value instanceof Blob) ? new FormData() : new URLSearchParams();
    for (const [name, value] of entries) body.append(name, value);
    return body;
  }

  async post(path, fields = {}) {
    return this.get(path, { method: "POST", body: await this.form(fields) });
  }
}

/** What a page's form would send if nothing in it were touched: its hidden fields, and the values that it showed. */
export function untouchedForm({ html }) {
  const hidden = (name) =>
    new RegExp(`name="${name}" value="([^"]*)"`)
      .exec(html)?.[1]
      .replace(/&[\w#]+;/g, (entity) => ENTITIES[entity]);
  const shown = hidden("shown");
  return { ...JSON.parse(shown ?? "{}"), shown, marriage: hidden("marriage") };
}
