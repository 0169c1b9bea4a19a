// site.js scrolls to the current tab, which would hide the row or the refusal that this page opens at.
addEventListener("load", () => {
  document.querySelector("[autofocus]")?.scrollIntoView({ block: "center" });
});
