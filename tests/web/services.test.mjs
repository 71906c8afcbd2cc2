// Assets, fonts, saves, sound and the clipboard.
import assert from "node:assert/strict";
import test from "node:test";

import {eventsOf, tell, withProbe} from "./probe.mjs";

async function restart(page) {
    await page.reload();
    await page.frames();
}

test("assets are in the current folder, beside the program", () => withProbe({}, async page => {
    assert.deepEqual(await tell(page, "read assets/Lëvel #1 50%/纹理 [a].txt"),
                     ["text From a folder", "text From a folder", "done well"]);
    assert.equal((await tell(page, "read made.txt"))[0], "text Made by the build");
    assert.deepEqual(await tell(page, "read assets/.secret"),
                     ["done assets/.secret: No such file or directory"]);
}));

test("each family has a font", () => withProbe({}, async page => {
    const fonts = {"": "Sans", "bold": "Sans-Bold", "monospace": "SansMono", "serif": "Serif",
                   "dejavu serif": "Serif", "No Such Family": "Sans"};
    for (const [family, name] of Object.entries(fonts)) {
        assert.equal((await tell(page, `font ${family}`))[0], `font DejaVu${name}`);
    }
}));

test("saves outlast the page, and one too large leaves the old", () => withProbe({}, async page => {
    assert.match((await tell(page, "load"))[1], /No such file/);
    assert.deepEqual(await tell(page, "save 100000"), ["done well"]);
    assert.deepEqual(await tell(page, "stdio one"), ["done well"]);
    await tell(page, "stdio two");
    assert.match((await tell(page, "save 6000000"))[0], /one\.bin: No space left on device$/);
    assert.equal((await tell(page, "load"))[0], "loaded 100000 of 100000");
    await restart(page);
    assert.equal((await tell(page, "load"))[0], "loaded 100000 of 100000");
    assert.equal((await tell(page, "stdio"))[0], "text onetwo");
    await tell(page, "delete");
    await restart(page);
    assert.match((await tell(page, "load"))[1], /No such file/);
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)),
                     ["southpaw:probe/log.txt"]);
}));

function denyStorage() {
    Object.defineProperty(window, "localStorage", {
        get() {
            throw new DOMException("Denied", "SecurityError");
        },
    });
}

test("with no storage, saving fails", () => withProbe({before: denyStorage}, async page => {
    assert.match((await tell(page, "save 10"))[0], /one\.bin: Permission denied$/);
}));

// Puts a meter on each channel of whatever goes to the speakers.
function tapSpeakers() {
    const {connect} = AudioNode.prototype;
    let splitter;
    AudioNode.prototype.connect = function (target) {
        if (!splitter) {
            splitter = this.context.createChannelSplitter(2);
            globalThis.meters = [0, 1].map(channel => connect.call(
                splitter, new AnalyserNode(this.context, {fftSize: 4096}), channel));
        }
        connect.call(this, splitter);
        return connect.call(this, target);
    };
}

// Whether the last 4,096 samples, which span several buffers, are the probe's saw tooth exactly.
function hearsSawTooth() {
    const [left, right] = (globalThis.meters ?? []).map(meter => {
        const samples = new Float32Array(4096);
        meter.getFloatTimeDomainData(samples);
        return samples;
    });
    const start = 256 * left?.[0] - 1;
    return start >= 0 && left.every((sample, i) => sample === ((start + i) % 100 + 1) / 256) &&
        right.every(sample => sample === 0);
}

test("voices run in silence until a key, and are then heard with no seam, even while idle",
    () => withProbe({before: tapSpeakers}, async page => {
        await tell(page, "play");
        await page.waitForLine("silence");
        assert.ok(await page.evaluate(() => !globalThis.meters));
        await tell(page, "play for good");
        await tell(page, "idle");
        await page.press("KeyA");
        await page.waitFor(hearsSawTooth);
    }));

test("a recorded run is heard too",
    () => withProbe({before: tapSpeakers, query: "?--record=/run.input"}, async page => {
        await page.press("KeyA");
        await tell(page, "play for good");
        await page.waitFor(hearsSawTooth);
    }));

// The browser writes to the clipboard in its own time, and a reload would cut that short.
function watchClipboard() {
    const {writeText} = Clipboard.prototype;
    Clipboard.prototype.writeText = async function (text) {
        await writeText.call(this, text);
        globalThis.copied = true;
    };
}

test("the clipboard is set, and read when the user pastes",
    () => withProbe({before: watchClipboard}, async page => {
        await page.click(5, 5);
        await tell(page, "clipboard 纹理 <b>");
        await page.waitFor(() => globalThis.copied);
        await restart(page);
        assert.equal((await tell(page, "clipboard"))[0], "clipboard ");
        assert.deepEqual(await eventsOf(page, /^text/, () => page.press("Control+KeyV")), []);
        assert.equal((await tell(page, "clipboard"))[0], "clipboard 纹理 <b>");
    }));
