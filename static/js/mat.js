import "./scene/index.js";
import "./mat/upload.js";
