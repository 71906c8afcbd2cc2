// Keeps the picture up to date with the text, the clock and the pointer.
import {byId} from "./dom.js";
import {hidePixel, showMessages, showPixel, showTextures} from "./panels.js";
import {Abandoned, Runner} from "./runner.js";

// An edit waits this long for a frame of the old text.
const PATIENCE_MILLISECONDS = 300;

const nextFrame = () => new Promise(requestAnimationFrame);

function setStatus(state, text) {
    byId("status").className = state;
    byId("status").textContent = text;
}

export class Player {
    #editor;
    #runner = new Runner();
    #pictures = new Map();
    #pictureNames = new Map();
    #constants = null; // Those of the engine's shader, if it has one.
    #isCurrent = false; // That shader is the editor's text.
    #wants = {compile: false, draw: false, inspect: false};
    #working = false;
    #playing = true;
    #lastTick = null;
    #moment = {time: 0, width: 0, height: 0, mouse: [0, 0, 0, 0]};
    #shown = null; // The moment on the canvas.
    #pixel = null;

    constructor(editor) {
        this.#editor = editor;
    }

    get pixel() {
        return this.#pixel;
    }

    compile() {
        this.#runner.abandonAfter(PATIENCE_MILLISECONDS);
        this.#want("compile");
    }

    // Plays another text from its beginning.
    start() {
        this.#moment.time = 0;
        this.#setPlaying(true);
        this.compile();
    }

    toggle() {
        this.#setPlaying(!this.#playing);
        if (this.#playing) this.#redraw();
    }

    rewind() {
        this.#moment.time = 0;
        this.#lastTick = null;
        this.#redraw();
    }

    resize(width, height) {
        Object.assign(this.#moment, {width, height});
        this.#deselect();
        this.#runner.abandonAfter(PATIENCE_MILLISECONDS);
        this.#redraw();
    }

    // While it is paused the picture holds still, so that a pixel's values stay those on show.
    point(mouse) {
        if (this.#playing) {
            this.#moment.mouse = mouse;
            if (this.#constants?.includes("mouse")) this.#want("draw");
        }
    }

    select(pixel) {
        this.#setPlaying(false);
        this.#pixel = pixel;
        this.#want("inspect");
    }

    #setPlaying(playing) {
        this.#playing = playing;
        this.#lastTick = null;
        byId("play").textContent = playing ? "Pause" : "Play";
        if (playing) this.#deselect();
    }

    #deselect() {
        this.#pixel = null;
        hidePixel();
    }

    // An engine that was stopped has lost its shader.
    #redraw() {
        if (this.#constants) this.#want("draw");
        else if (this.#editor.isOpen) this.#want("compile");
    }

    async #want(job) {
        this.#wants[job] = true;
        if (this.#working) return;
        this.#working = true;
        while (Object.values(this.#wants).includes(true)) {
            await this.#work().catch(error => this.#recover(error));
        }
        this.#working = false;
        this.#lastTick = null;
    }

    async #work() {
        const job = Object.keys(this.#wants).find(name => this.#wants[name]);
        this.#wants[job] = false;
        if (job === "compile") await this.#compile();
        else if (job === "draw" && this.#constants) await this.#draw();
        else if (job === "inspect" && this.#constants) await this.#inspect();
    }

    #recover(error) {
        this.#constants = null;
        if (error instanceof Abandoned) {
            this.#wants.compile = true;
            return;
        }
        this.#deselect();
        showMessages(this.#editor, [error.message]);
        setStatus("error", "Stopped");
    }

    async #compile() {
        const answer = await this.#runner.ask("compile", {
            text: this.#editor.text,
            pictures: this.#pictures,
        });
        this.#isCurrent = answer.result;
        showMessages(this.#editor, answer.messages);
        if (answer.result) {
            this.#constants = answer.constants;
            showTextures(answer.textures, this.#pictureNames, (name, file) =>
                this.#choose(name, file),
            );
            setStatus("", "Drawing…");
            this.#wants.draw = true;
        } else {
            setStatus("error", this.#shown ? "Error: this is the last good picture" : "Error");
        }
    }

    async #choose(name, file) {
        this.#pictures.set(name, new Uint8Array(await file.arrayBuffer()));
        this.#pictureNames.set(name, file.name);
        this.compile();
    }

    async #draw() {
        const isMoving = () => this.#playing && this.#constants.includes("time");
        const now = await nextFrame();
        if (this.#wants.compile) {
            this.#wants.draw = true;
            return;
        }
        if (isMoving()) {
            // As in a program's frame loop, a stall such as a hidden tab counts as a quarter second.
            this.#moment.time += Math.min((now - (this.#lastTick ?? now)) / 1000, 0.25);
            this.#lastTick = now;
        }
        const moment = {...this.#moment};
        const answer = this.#checked(await this.#runner.ask("draw", {moment}));
        this.#show(answer.result, moment);
        if (this.#isCurrent) setStatus("good", `Drawn in ${answer.milliseconds.toFixed(0)} ms`);
        this.#wants.draw ||= isMoving();
        this.#wants.inspect = Boolean(this.#pixel);
    }

    #show(bytes, moment) {
        const {width, height, time} = moment;
        const canvas = byId("picture");
        if (canvas.width !== width || canvas.height !== height)
            Object.assign(canvas, {width, height});
        canvas
            .getContext("2d")
            .putImageData(new ImageData(new Uint8ClampedArray(bytes.buffer), width), 0, 0);
        byId("time").textContent = `${time.toFixed(2)} s`;
        this.#shown = moment;
    }

    async #inspect() {
        const pixel = this.#pixel;
        const moment = this.#shown;
        if (pixel && moment && pixel.x < moment.width && pixel.y < moment.height) {
            const answer = this.#checked(await this.#runner.ask("inspect", {moment, ...pixel}));
            if (pixel === this.#pixel) showPixel(this.#editor, pixel, answer);
        }
    }

    #checked(answer) {
        if (!answer.result) throw new Error(answer.messages.join("\n"));
        return answer;
    }
}
