// The Markdown download is dated as the page is: by the reader's clock on the day of the session.
const link = document.querySelector("a[data-dated]");

if (link instanceof HTMLAnchorElement) {
  const began = new Date(link.dataset.dated ?? "");
  link.search = `utc_offset=${-began.getTimezoneOffset()}`;
}
