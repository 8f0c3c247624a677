export { toast } from "./refusals.js";
