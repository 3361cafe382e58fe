// Shows notifications, and the offline page when a page cannot be loaded. Nothing private is ever cached.
const CACHE = "offline";
const PAGE = "/offline";

self.addEventListener("install", (event) => {
  const page = new Request(PAGE, { credentials: "omit" });
  event.waitUntil(caches.open(CACHE).then((cache) => cache.add(page)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  // The browser then asks for a page while this worker starts, and not after.
  event.waitUntil(Promise.all([self.registration.navigationPreload?.enable(), self.clients.claim()]));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate" || request.method !== "GET") return;
  const load = async () => (await event.preloadResponse) ?? fetch(request);
  event.respondWith(load().catch(() => caches.match(PAGE, { ignoreVary: true })));
});

// The server chooses the words. A new notification takes the place of the last, and carries the count on.
async function notify({ title, body, icon }) {
  const [last] = await self.registration.getNotifications({ tag: "message" });
  const unread = (last?.data ?? 0) + 1;
  await self.registration.showNotification(title, {
    body,
    icon,
    tag: "message",
    renotify: true,
    data: unread,
  });
  await self.navigator.setAppBadge?.(unread).catch(() => {});
}

self.addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));

async function openChat() {
  const pages = await self.clients.matchAll({ type: "window" });
  const chat = pages.find(({ url }) => ["/chatbot", "/lock"].includes(new URL(url).pathname));
  await (chat ? chat.focus() : self.clients.openWindow("/chatbot"));
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openChat());
});
