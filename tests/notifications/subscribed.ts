/** Subscribes as the page's script does, with a browser behind the loopback push service. */
export async function subscribed(visitor, service) {
  const siteKey = /data-site-key="([\w-]+)"/.exec((await visitor.get("/notifications")).html)[1];
  const browser = service.subscribe(siteKey);
  const page = await visitor.post("/notifications", browser.address);
  if (!page.text.includes("Notifications are on")) throw new Error(page.text);
  return { ...browser, shown: () => browser.received.map((payload) => JSON.parse(payload)) };
}
