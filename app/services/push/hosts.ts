/** Chrome and the browsers built on it, Firefox, Safari, and Edge on Windows. A leading dot takes any name under it. */
const PUSH_HOSTS = [
  "fcm.googleapis.com",
  "jmt17.google.com",
  ".push.services.mozilla.com",
  ".push.apple.com",
  ".notify.windows.com",
];

const LOOPBACK = ["127.0.0.1", "[::1]", "localhost"];

/** The address comes from a browser, so without this anyone could have the server post wherever they liked. */
export function isPushService(endpoint: string, { loopback }: { loopback: boolean }): boolean {
  const url = URL.parse(endpoint);
  if (!url || url.username || url.password) return false;
  const { protocol, hostname, port } = url;
  if (LOOPBACK.includes(hostname)) return loopback && /^https?:$/.test(protocol);
  const known = PUSH_HOSTS.some((host) =>
    host.startsWith(".") ? hostname.endsWith(host) : hostname === host,
  );
  return known && protocol === "https:" && port === "";
}
