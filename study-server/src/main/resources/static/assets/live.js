// Every control loads the page anew, and so does a login. A note that is being written must outlast them.
const noting = document.getElementById("noting");
const note = noting.elements.text;
const key = `note ${noting.getAttribute("action")} ${noting.elements.code.value}`;
if (noting.dataset.saved === "true") sessionStorage.removeItem(key);
note.value ||= sessionStorage.getItem(key) ?? "";
note.addEventListener("input", () => sessionStorage.setItem(key, note.value));
