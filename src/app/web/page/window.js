// The canvas, which fills the page, and the queue of its events as lines of an input script.
import {Gamepads} from "./gamepads.js";
import {Keyboard} from "./keyboard.js";
import {Pointer} from "./pointer.js";

const DROP_FOLDER = "/dropped";
const GAMEPAD_MILLISECONDS = 16;
const LONGEST_TIMEOUT = 2 ** 31 - 1;
const OPAQUE = 0xff000000;

let dropCount = 0;

export class CanvasWindow {
    canvas = document.querySelector("canvas");
    #context = this.canvas.getContext("2d", {alpha: false});
    #image = null;
    #maxScale;
    #onShow;
    #fixedSize = null;
    #fullscreen = false; // As the program wants it, which may have to wait for a click or a key.
    #events = [];
    #changed = false; // In a way that describe() shows, since the program last took events.
    #wake = null;
    #listening = new AbortController();

    constructor(maxScale, FS, onShow) {
        this.#maxScale = maxScale ?? Infinity;
        this.#onShow = onShow;
        this.keyboard = new Keyboard(this);
        this.pointer = new Pointer(this);
        this.gamepads = new Gamepads(this);
        this.listen(window, "focus", () => this.add("focus on"));
        this.listen(window, "blur", () => this.add("focus off"));
        this.listen(window, "resize", () => this.#noteChange());
        this.listen(window, "dragover", event => event.preventDefault());
        this.listen(window, "drop", event => this.#drop(event, FS));
        this.listen(window, "keydown", () => this.#enterFullscreen());
        this.listen(window, "pointerup", () => this.#enterFullscreen());
        this.listen(document, "fullscreenchange", () => {
            this.#fullscreen = Boolean(document.fullscreenElement);
            this.#noteChange();
        });
        this.#watchScale();
    }

    close() {
        this.#listening.abort();
        this.pointer.setCaptured(false);
        this.setFullscreen(false);
        this.setCursor("default");
    }

    listen(target, type, listener) {
        target.addEventListener(type, listener, {signal: this.#listening.signal, passive: false});
    }

    // --- The picture ---

    describe() {
        const scale = this.#fixedSize ? 1 : Math.min(devicePixelRatio, this.#maxScale);
        const {width, height} = this.#fixedSize ?? this.canvas.getBoundingClientRect();
        return {
            width: Math.round(width * scale),
            height: Math.round(height * scale),
            scale,
            fullscreen: Number(this.#fullscreen),
        };
    }

    // A page cannot choose its size, so the picture is then scaled to fit.
    setSize(width, height) {
        this.#fixedSize = {width, height};
    }

    // Where the picture lies in the page, and how many of its pixels one of the page's is.
    placement() {
        const box = this.canvas.getBoundingClientRect();
        const {width, height} = this.describe();
        const density = Math.max(width / box.width, height / box.height) || 1;
        return {
            left: box.left + (box.width - width / density) / 2,
            top: box.top + (box.height - height / density) / 2,
            density,
        };
    }

    // A canvas takes no shared memory, and a window ignores alpha.
    show(pixels, width, height, pitch) {
        if (this.#image?.width !== width || this.#image?.height !== height) {
            Object.assign(this.canvas, {width, height});
            this.#image = new ImageData(width, height);
        }
        const copy = new Uint32Array(this.#image.data.buffer);
        for (let y = 0; y < height; y++) {
            for (let from = y * pitch, to = y * width, end = to + width; to < end; from++, to++) {
                copy[to] = pixels[from] | OPAQUE;
            }
        }
        this.#context.putImageData(this.#image, 0, 0);
        this.#onShow();
    }

    setCursor(name) {
        this.canvas.style.cursor = name;
    }

    setCaret(x, y) {
        const {left, top, density} = this.placement();
        this.keyboard.setCaret(left + x / density, top + y / density);
    }

    setFullscreen(on) {
        if (on && !document.fullscreenEnabled) {
            return false;
        }
        this.#fullscreen = Boolean(on);
        this.#enterFullscreen();
        if (!on && document.fullscreenElement) {
            document.exitFullscreen();
        }
        return true;
    }

    // It is refused unless the user has just done something, and is tried again when they do.
    #enterFullscreen() {
        if (this.#fullscreen && !document.fullscreenElement) {
            document.documentElement.requestFullscreen().catch(() => {});
        }
    }

    // --- Events ---

    add(line) {
        this.#events.push(`0 ${line}`);
        this.#wake?.(true);
    }

    addText(kind, text, rest = "") {
        const escape = character => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
        this.add(`${kind} "${text.replace(/["\\\r\n]/g, escape)}" ${rest}`);
    }

    #noteChange() {
        this.#changed = true;
        this.#wake?.(true);
    }

    // Moving to a monitor of another density need not resize the page.
    #watchScale() {
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
            this.#noteChange();
            this.#watchScale();
        }, {signal: this.#listening.signal, once: true});
    }

    takeEvent() {
        this.#changed = false;
        return this.#events.shift() ?? "";
    }

    // Whether something happened before the time ran out. Gamepads send no events.
    async wait(seconds) {
        if (this.#changed || this.#events.length > 0) {
            return true;
        }
        const polling = setInterval(() => this.gamepads.poll(), GAMEPAD_MILLISECONDS);
        const limit = seconds > 0 &&
            setTimeout(() => this.#wake(false), Math.min(1000 * seconds, LONGEST_TIMEOUT));
        const woken = await new Promise(resolve => this.#wake = resolve);
        clearInterval(polling);
        clearTimeout(limit);
        return woken;
    }

    // Files that are dropped together share a folder, so that a model finds its textures.
    async #drop(event, FS) {
        event.preventDefault();
        const folder = `${DROP_FOLDER}/${++dropCount}`;
        const paths = [];
        FS.mkdirTree(folder);
        for (const file of [...event.dataTransfer.files]) {
            try {
                const bytes = new Uint8Array(await file.arrayBuffer());
                FS.writeFile(`${folder}/${file.name}`, bytes, {canOwn: true});
                paths.push(`${folder}/${file.name}`);
            } catch (error) {
                console.warn(`The dropped ${file.name} cannot be read: ${error.message}`);
            }
        }
        paths.forEach(path => this.addText("drop", path));
    }
}
