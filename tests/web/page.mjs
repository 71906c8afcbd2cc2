// One tab. Its input goes through the browser, so the page gets it as a user's.
import {writeFile} from "node:fs/promises";
import {setTimeout as sleep} from "node:timers/promises";

// Only a failing test waits so long.
const PATIENCE_SECONDS = 90;

const MODIFIERS = {Alt: 1, Control: 2, Meta: 4, Shift: 8};
const BUTTONS = {left: 1, right: 2, middle: 4, back: 8, forward: 16};
// Editing in a field goes by Windows' numbers for keys.
const KEY_NUMBERS = {
    Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Space: 32, End: 35, Home: 36, ArrowLeft: 37,
    ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Delete: 46,
};

// Calls `check` until it gives something true, and returns that.
export async function until(check, describe = () => check) {
    const deadline = Date.now() + 1000 * PATIENCE_SECONDS;
    for (let result; ; await sleep(20)) {
        if ((result = await check())) {
            return result;
        }
        if (Date.now() > deadline) {
            throw new Error(`Waited in vain for ${describe()}`);
        }
    }
}

export class Page {
    lines = []; // Of the console.
    errors = []; // That nothing caught.
    #origin;
    #pointer = {x: 0, y: 0, buttons: 0};
    #modifiers = 0;
    #loads = 0;

    constructor(browser, session, server) {
        this.send = (method, params) => browser.send(method, params, session);
        this.sent = server.sent;
        this.#origin = server.origin;
        browser.on(session, (method, params) => {
            if (method === "Runtime.consoleAPICalled") {
                this.lines.push(params.args.map(part => part.value ?? part.description).join(" "));
            } else if (method === "Runtime.exceptionThrown") {
                const {exception, text} = params.exceptionDetails;
                this.errors.push(exception?.description ?? text);
            } else if (method === "Page.loadEventFired") {
                this.#loads++;
            }
        });
    }

    // Runs an action that leaves the page, such as a click on a link, and waits for the next page.
    // To ask anything of a page while it goes is an error.
    async leaveBy(action) {
        const before = this.#loads;
        this.lines.length = 0;
        await action();
        await until(() => this.#loads > before, () => "the page to load");
    }

    goto(path) {
        const url = new URL(path, this.#origin).href;
        return this.leaveBy(() => this.send("Page.navigate", {url}));
    }

    reload() {
        return this.leaveBy(() => this.send("Page.reload"));
    }

    resize(width, height, scale = 1) {
        return this.send("Emulation.setDeviceMetricsOverride",
                         {width, height, deviceScaleFactor: scale, mobile: false});
    }

    // --- Looking ---

    // Runs a function in the page. Its arguments and result are JSON.
    async evaluate(action, ...values) {
        const {result, exceptionDetails} = await this.send("Runtime.evaluate", {
            expression: `(${action})(...${JSON.stringify(values)})`,
            awaitPromise: true,
            returnByValue: true,
        });
        if (exceptionDetails) {
            throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
        }
        return result.value;
    }

    #explain(wanted) {
        return () => [`${wanted}, after:`, ...this.lines.slice(-20), ...this.errors].join("\n");
    }

    waitFor(check, ...values) {
        return until(() => this.evaluate(check, ...values), this.#explain(check));
    }

    // Returns the match. The pattern may be a whole line as text.
    waitForLine(pattern) {
        const match = line => typeof pattern === "string" ? line === pattern : line.match(pattern);
        return until(() => this.lines.map(match).find(Boolean), this.#explain(pattern));
    }

    // Waits until a program made by southpaw_add_web_page() has shown so many more pictures.
    async frames(count = 1) {
        const start = await this.evaluate(() => globalThis.Module?.page.frames ?? 0);
        const ending = await this.waitFor(goal => document.querySelector("#message").innerText
            ? document.querySelector("#panel").innerText
            : globalThis.Module?.page.frames >= goal, start + count);
        if (ending !== true) {
            throw new Error(ending);
        }
    }

    // Runs an action while the program rests after its next frame, which `begin` may bring about.
    async betweenFrames(action, begin = () => {}) {
        await this.evaluate(() => {
            const real = requestAnimationFrame;
            globalThis.requestAnimationFrame = frame => {
                globalThis.requestAnimationFrame = real;
                globalThis.goOn = () => real(frame);
            };
            globalThis.goOn = null;
        });
        await begin();
        await this.waitFor(() => goOn !== null);
        await action();
        await this.evaluate(() => goOn());
    }

    box(selector) {
        return this.evaluate(
            which => document.querySelector(which).getBoundingClientRect().toJSON(), selector);
    }

    pixel(x, y, selector = "canvas") {
        return this.evaluate((which, ...place) => {
            const copy = new OffscreenCanvas(1, 1).getContext("2d");
            copy.drawImage(document.querySelector(which), ...place, 1, 1, 0, 0, 1, 1);
            return [...copy.getImageData(0, 0, 1, 1).data];
        }, selector, x, y);
    }

    async screenshot(path) {
        await writeFile(path, (await this.send("Page.captureScreenshot")).data, "base64");
    }

    // --- Keys, by KeyboardEvent.code, on a US layout ---

    #key(code, down, more = {}) {
        const character = code === "Space" ? " " : code.match(/^(?:Key|Digit)(.)$/)?.[1];
        const name = code.replace(/^(Alt|Control|Meta|Shift).*/, "$1");
        const bit = MODIFIERS[name] ?? 0;
        this.#modifiers = down ? this.#modifiers | bit : this.#modifiers & ~bit;
        const typed = this.#modifiers & MODIFIERS.Shift ? character : character?.toLowerCase();
        const commands = this.#modifiers & ~MODIFIERS.Shift;
        return this.send("Input.dispatchKeyEvent", {
            type: down ? "keyDown" : "keyUp",
            code: name === code && bit ? `${code}Left` : code,
            key: typed ?? name,
            text: down && !commands ? code === "Enter" ? "\r" : typed : undefined,
            modifiers: this.#modifiers,
            windowsVirtualKeyCode: KEY_NUMBERS[code] ?? character?.charCodeAt(0),
            ...more,
        });
    }

    keyDown(code, more) {
        return this.#key(code, true, more);
    }

    keyUp(code) {
        return this.#key(code, false);
    }

    // Such as "Enter" or "Control+KeyA".
    async press(keys) {
        for (const code of keys.split("+")) {
            await this.keyDown(code);
        }
        for (const code of keys.split("+").reverse()) {
            await this.keyUp(code);
        }
    }

    async type(text) {
        for (const key of text) {
            if (key === "\n") {
                await this.press("Enter");
            } else {
                await this.send("Input.dispatchKeyEvent", {type: "keyDown", key, text: key});
                await this.send("Input.dispatchKeyEvent", {type: "keyUp", key});
            }
        }
    }

    // --- The mouse and fingers, in the page's pixels ---

    #mouse(type, more) {
        return this.send("Input.dispatchMouseEvent",
                         {type, ...this.#pointer, modifiers: this.#modifiers, ...more});
    }

    move(x, y) {
        Object.assign(this.#pointer, {x, y});
        const button = Object.keys(BUTTONS).find(name => this.#pointer.buttons & BUTTONS[name]);
        return this.#mouse("mouseMoved", {button});
    }

    mouseDown(button = "left") {
        this.#pointer.buttons |= BUTTONS[button];
        return this.#mouse("mousePressed", {button, clickCount: 1});
    }

    mouseUp(button = "left") {
        this.#pointer.buttons &= ~BUTTONS[button];
        return this.#mouse("mouseReleased", {button, clickCount: 1});
    }

    async click(x, y) {
        await this.move(x, y);
        await this.mouseDown();
        await this.mouseUp();
    }

    wheel(deltaX, deltaY) {
        return this.#mouse("mouseWheel", {deltaX, deltaY});
    }

    // "touchStart" or "touchMove" with all that are down, or "touchEnd"; each as {id, x, y}.
    touch(type, touchPoints = []) {
        return this.send("Input.dispatchTouchEvent", {type, touchPoints});
    }
}
