// A visitor's pages: the equipment check, and the little that the browser remembers.
(() => {
  const { link, personal, erased } = document.querySelector("main").dataset;
  const join = document.getElementById("join");
  const OWN_LINK = `stridelab-visit-link-${link}`;
  const DEVICE = "stridelab-device";

  // A browser may refuse to store anything, which must keep nobody from taking part.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  const deviceId = () => stored((store) => {
    const random = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    store.setItem(DEVICE, store.getItem(DEVICE) ?? random);
    return store.getItem(DEVICE);
  }) ?? "";

  // The station uses a headset wherever there is one, so this chooses in the same way.
  async function examine(accepted) {
    const graphics = document.createElement("canvas").getContext("webgl2");
    if (!graphics) return "no-graphics";
    graphics.getExtension("WEBGL_lose_context")?.loseContext();
    const headset = await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false);
    const input = headset ? "headset" : matchMedia("(any-pointer: fine)").matches || !navigator.maxTouchPoints ? "desktop" : "";
    if (accepted.includes(input)) return input;
    if (!accepted.includes("headset")) return "no-desktop";
    return isSecureContext ? "no-headset" : "no-https";
  }

  async function check(box) {
    const accepted = box.dataset.inputs.split(" ");
    const found = await examine(accepted);
    box.querySelectorAll("[data-finding]").forEach((finding) => (finding.hidden = finding.dataset.finding !== found));
    document.getElementById("start").hidden = !accepted.includes(found);
    if (join) join.elements.input.value = found;
  }

  const box = document.getElementById("check");
  if (box) {
    check(box);
    navigator.xr?.addEventListener("devicechange", () => check(box));
  }

  if (join?.dataset.byItself === "true") {
    // A simulated participant's speed is in the fragment, which redirects keep.
    join.action += location.hash;
    join.submit();
  } else {
    join?.addEventListener("submit", () => (join.elements.device.value = deviceId()));
  }

  const begun = document.getElementById("begun");
  const earlier = stored((store) => store.getItem(OWN_LINK));
  if (begun && earlier) {
    begun.querySelector("a").href = earlier;
    begun.hidden = false;
    document.getElementById("start")?.classList.add("secondary");
  }
  if (personal) stored((store) => store.setItem(OWN_LINK, personal));
  if (erased) {
    stored((store) => store.removeItem(OWN_LINK));
    indexedDB.deleteDatabase(`stridelab-visit-${erased}`);
  }

  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "full", timeStyle: "short" });
  }
})();
