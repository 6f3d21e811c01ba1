// Asks the service worker to keep the whole site, and says so once it has.

import { keepSnapshot } from "./snapshot.js";
import { makeSnapshot } from "./workers.js";

export async function keepOffline(label) {
  // Plain HTTP on a classroom address has no service workers. The site runs there all the same.
  const registration = await navigator.serviceWorker?.register("sw.js").catch(() => navigator.serviceWorker.getRegistration());
  if (!registration) return;
  let snapshotKept;
  const draw = async () => {
    if (registration.active?.state !== "activated") return;
    await (snapshotKept ??= keepSnapshot(makeSnapshot).catch((error) => console.warn(`No snapshot was kept: ${error}`)));
    label.textContent = registration.waiting ? "Ready offline · updates when its tabs are closed" : "Ready offline";
  };
  const follow = () => (registration.installing ?? registration.waiting ?? registration.active)?.addEventListener("statechange", draw);
  registration.addEventListener("updatefound", follow);
  follow();
  draw();
  registration.update().catch(() => {});
}
