export { restoreDrafts as restoreChoices } from "./drafts.js";
