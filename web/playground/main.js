// Joins the page's controls to the editor, the drafts and the player.
import {byId} from "./dom.js";
import {
    draftAt,
    hasUnstoredDrafts,
    keepDraft,
    linkTo,
    originalAt,
    placeInAddress,
    sampleAt,
} from "./drafts.js";
import {Editor} from "./editor.js";
import {showMessages} from "./panels.js";
import {Player} from "./player.js";

const TYPING_PAUSE_MILLISECONDS = 200;
const CLICK_DISTANCE = 4; // A press that moves further is a drag.
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

const canvas = byId("picture");
const editor = new Editor(edit);
const player = new Player(editor);
let place = null; // Of the editor's text.
let typingTimer;

// --- The text ---

// The draft is kept before the shader is ever run.
function edit() {
    keepDraft(place, editor.text);
    byId("kept").textContent = hasUnstoredDrafts()
        ? "Not saved: the browser refuses"
        : "Saved in this browser";
    byId("share").textContent = "Copy link";
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => player.compile(), TYPING_PAUSE_MILLISECONDS);
}

async function openAddress() {
    const wanted = placeInAddress();
    const draft = draftAt(wanted);
    const text = draft ?? (await originalAt(wanted));
    if (wanted !== placeInAddress()) return;
    place = wanted;
    byId("sample").value = sampleAt(place) ?? "";
    byId("kept").textContent = draft === null ? "" : "With your edits";
    editor.open(text);
    player.start();
}

async function reset() {
    const wanted = place;
    const original = await originalAt(wanted);
    if (wanted === place) editor.replace(original);
}

// A page that is not from a secure host has no clipboard, so the address bar has the link too.
async function share() {
    const link = linkTo(editor.text);
    try {
        await navigator.clipboard.writeText(link);
        byId("share").textContent = "Copied";
    } catch {
        location.assign(link);
        byId("share").textContent = "Copy the address";
    }
}

const reporting = action => () => action().catch(error => showMessages(editor, [error.message]));

addEventListener("hashchange", reporting(openAddress));
addEventListener("beforeunload", event => hasUnstoredDrafts() && event.preventDefault());
byId("sample").addEventListener("change", ({target}) => location.assign(`#sample=${target.value}`));
byId("reset").addEventListener("click", reporting(reset));
byId("share").addEventListener("click", share);

// --- The picture ---

function resize() {
    player.resize(...byId("size").value.split("x").map(Number));
}

function positionOf(event) {
    const box = canvas.getBoundingClientRect();
    return [
        ((event.clientX - box.left) * canvas.width) / box.width,
        ((event.clientY - box.top) * canvas.height) / box.height,
    ];
}

function select(x, y) {
    const within = (value, size) => Math.min(Math.max(Math.floor(value), 0), size - 1);
    player.select({x: within(x, canvas.width), y: within(y, canvas.height)});
}

let pressed = null;

function point(event) {
    player.point([...positionOf(event), event.buttons & 1, (event.buttons >> 1) & 1]);
}

canvas.addEventListener("pointerdown", event => {
    canvas.setPointerCapture(event.pointerId);
    pressed = event.button === 0 ? event : null;
    point(event);
});
canvas.addEventListener("pointermove", event => {
    if (pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) > CLICK_DISTANCE)
        pressed = null;
    point(event);
});
canvas.addEventListener("pointerup", event => {
    point(event);
    if (pressed) select(...positionOf(event));
    pressed = null;
});
canvas.addEventListener("contextmenu", event => event.preventDefault());
canvas.addEventListener("keydown", event => {
    const step = ARROWS[event.key];
    if (step) {
        event.preventDefault();
        const {x, y} = player.pixel ?? {x: canvas.width / 2, y: canvas.height / 2};
        select(x + step[0], y + step[1]);
    }
});
byId("play").addEventListener("click", () => player.toggle());
byId("rewind").addEventListener("click", () => player.rewind());
byId("size").addEventListener("change", resize);

resize();
reporting(openAddress)();
