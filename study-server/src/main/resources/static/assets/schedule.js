// Whoever first chooses the lab's time zone most likely sits in it.
const zones = document.querySelector("#zone[data-unchosen='true']");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;
