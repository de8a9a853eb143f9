// The pages hold no rules. These scripts send forms, and put what the server renders in its place.
import "./files.js";
import "./offers.js";
import "./progress.js";
import { prepare } from "./forms.js";
import { follow } from "./live.js";

prepare(document, { loading: true });
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (document.body.dataset.live) follow(prepare);
