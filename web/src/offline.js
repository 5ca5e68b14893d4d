// The service worker, which keeps the site for use offline. The build writes in its version and its files.

const { version, files } = self.BUILD;
const prefix = `puz ${self.registration.scope} `;
const cache = () => caches.open(prefix + version);

/** The module that prints is larger than all the rest, so it is kept only once it has been fetched. */
const isDeferred = (file) => file.includes("full_bg");

self.addEventListener("install", (event) => {
  event.waitUntil(cache().then((it) => it.addAll(files.filter((file) => !isDeferred(file)))));
});

// A new version waits until no page uses the old one.
self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== prefix + version;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  event.respondWith(answer(event));
});

async function answer(event) {
  const [{ request }, kept] = [event, await cache()];
  const isPage = request.mode === "navigate" && /\/(index\.html)?([?#]|$)/.test(request.url);
  const found = await kept.match(isPage ? "./" : request, { ignoreVary: true });
  if (found) return found;
  const response = await fetch(request);
  if (response.ok && isDeferred(request.url)) event.waitUntil(kept.put(request, response.clone()));
  return response;
}
