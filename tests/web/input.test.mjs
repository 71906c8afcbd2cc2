import assert from "node:assert/strict";
import {writeFileSync} from "node:fs";
import {resolve} from "node:path";
import test from "node:test";

import {eventsOf, tell, withProbe} from "./probe.mjs";

const numbered = (prefix, count) => Array.from({length: count}, (_, i) => prefix + (i + 1));

// From the HID Usage Tables' keyboard page: runs of codes, by the usage of the first.
const USAGES = {
    4: [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map(letter => `Key${letter}`),
    30: [...numbered("Digit", 9), "Digit0", "Enter", "Escape", "Backspace", "Tab", "Space", "Minus",
         "Equal", "BracketLeft", "BracketRight", "Backslash"],
    51: ["Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock",
         ...numbered("F", 12), "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp",
         "Delete", "End", "PageDown", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "NumLock",
         "NumpadDivide", "NumpadMultiply", "NumpadSubtract", "NumpadAdd", "NumpadEnter",
         ...numbered("Numpad", 9), "Numpad0", "NumpadDecimal", "IntlBackslash", "ContextMenu"],
    224: ["ControlLeft", "ShiftLeft", "AltLeft", "MetaLeft", "ControlRight", "ShiftRight",
          "AltRight", "MetaRight"],
};

test("every key arrives as its usage, and typing as text", () => withProbe({}, async page => {
    const codes = Object.values(USAGES).flat();
    const events = await eventsOf(page, /^key/, () => Promise.all(
        [...codes, "AudioVolumeUp"].flatMap(code => [page.keyDown(code), page.keyUp(code)])));
    assert.deepEqual(page.lines.filter(line => line.startsWith("usage")),
        Object.entries(USAGES).flatMap(([first, run]) => run.map((_, i) => `usage ${+first + i}`)));
    assert.equal(events.length, 2 * 105);

    assert.deepEqual(await eventsOf(page, /^(key|repeat|text)/, async () => {
        await page.keyDown("KeyQ", {key: "a", text: "a"}); // As on a French keyboard.
        await page.keyDown("KeyQ", {key: "a", text: "a", autoRepeat: true});
        await page.keyUp("KeyQ");
        await page.press("Enter");
        await page.type('é"\\');
    }), ["key q down", 'text "a"', "repeat q", 'text "a"', "key q up", "key enter down",
         "key enter up", 'text "é"', 'text "\\""', 'text "\\\\"']);
}));

test("an input method composes, until text input is off", () => withProbe({}, async page => {
    await tell(page, "typing 1");
    const {x, y} = await page.box("textarea");
    assert.deepEqual([x, y], [40, 30]);
    assert.deepEqual(await eventsOf(page, /^(compose|text)/, async () => {
        await page.send("Input.imeSetComposition", {text: "纹li", selectionStart: 3, selectionEnd: 3});
        await page.send("Input.insertText", {text: "纹理"});
    }).then(events => [events[0], ...events.filter(line => line.startsWith("text"))]),
    ['compose "纹li" 5', 'text "纹理"']);
    await tell(page, "typing 0");
    assert.deepEqual(await eventsOf(page, /^(key|text)/, () => page.press("KeyW")),
                     ["key w down", "key w up"]);
}));

test("the mouse is in the screen's pixels", () => withProbe({scale: 2}, async page => {
    assert.deepEqual(await eventsOf(page, /^pointer/, () => page.move(30, 20)), ["pointer 60 40"]);
    assert.deepEqual(await eventsOf(page, /^(button|wheel)/, async () => {
        await page.mouseDown("left");
        await page.mouseDown("right");
        await page.mouseUp("left");
        await page.mouseUp("right");
        for (const button of ["middle", "back"]) {
            await page.mouseDown(button);
            await page.mouseUp(button);
        }
    }), ["button left down", "button right down", "button left up", "button right up",
         "button middle down", "button middle up", "button back down", "button back up"]);
    await page.resize(200, 100, 1);
    await page.wheel(50, -200);
    await page.waitForLine("0 wheel 2 0.5");
}));

test("a captured mouse is locked by a click, and gives motion", () => withProbe({}, async page => {
    const hinted = () => page.evaluate(() => document.querySelector("#hint").checkVisibility());
    await tell(page, "capture 1");
    assert.ok(await hinted());
    await page.click(50, 50);
    await page.waitFor(() => document.pointerLockElement !== null);
    await page.move(50, 50);
    assert.deepEqual(await eventsOf(page, /^(mouse|pointer)/, () => page.move(57, 47)),
                     ["mouse 7 -3"]);
    assert.ok(!await hinted());
    await tell(page, "capture 0");
    await page.waitFor(() => document.pointerLockElement === null);
    await page.move(10, 20);
    await page.waitForLine("0 pointer 10 20");
}));

test("fingers are numbered, work the mouse, and pinch", () => withProbe({}, async page => {
    const touch = (type, ...points) => eventsOf(page, /^(touch|pointer|button|wheel|mouse)/,
                                                () => page.touch(type, points));
    const first = {id: 7, x: 20, y: 50};
    await page.send("Emulation.setTouchEmulationEnabled", {enabled: true, maxTouchPoints: 5});
    assert.deepEqual(await touch("touchStart", first),
                     ["touch 0 down 20 50", "pointer 20 50", "button left down"]);
    assert.deepEqual(await touch("touchStart", first, {id: 3, x: 60, y: 50}),
                     ["touch 1 down 60 50"]);
    assert.deepEqual(await touch("touchMove", first, {id: 3, x: 100, y: 50}),
                     ["touch 1 down 100 50", "wheel 4"]);
    assert.deepEqual((await touch("touchEnd")).sort(),
                     ["button left up", "pointer 20 50", "touch 0 up 20 50", "touch 1 up 100 50"]);

    await tell(page, "capture 1");
    await touch("touchStart", first);
    assert.deepEqual(await touch("touchMove", {id: 7, x: 70, y: 40}),
                     ["touch 0 down 70 40", "mouse 50 -10"]);
}));

// Chromium cannot be given a gamepad, so this stands in for its list of them.
function fakeGamepads() {
    globalThis.pads = [];
    globalThis.plug = (index, mapping) => pads[index] = {
        id: `Pad ${index}`, index, mapping, connected: true, axes: [0, 0, 0, 0],
        buttons: Array.from({length: 17}, () => ({pressed: false, value: 0})),
    };
    navigator.getGamepads = () => pads;
}

test("gamepads follow the standard layout", () => withProbe({before: fakeGamepads}, async page => {
    const after = action => eventsOf(page, /^gamepad/, () => page.evaluate(action));
    assert.deepEqual(await after(() => [plug(0, ""), plug(2, "standard"), plug(3, "standard")]),
                     ["gamepad 0 on", "gamepad 1 on"]);
    await page.waitForLine(/"Pad 0" is ignored/);
    assert.deepEqual(await after(() => {
        [0, 3, 4, 9, 12, 15].forEach(i => pads[3].buttons[i].pressed = true);
        pads[3].axes[3] = -0.5;
        pads[3].buttons[7].value = 0.25;
    }), [...["south", "north", "left_shoulder", "start", "up", "right"]
             .map(name => `gamepad_button 1 ${name} down`),
         "gamepad_axis 1 right_y -0.5", "gamepad_axis 1 right_trigger 0.25"]);
    assert.deepEqual(await after(() => pads[2] = null), ["gamepad 0 off"]);

    await tell(page, "idle");
    await page.evaluate(() => pads[3].buttons[0].pressed = false);
    await page.waitForLine("0 gamepad_button 1 south up");
}));

test("a dropped file can be read", () => withProbe({}, async page => {
    writeFileSync("dröpped #1.txt", "Let fall");
    const data = {items: [], files: [resolve("dröpped #1.txt")], dragOperationsMask: 1};
    for (const type of ["dragEnter", "dragOver", "drop"]) {
        await page.send("Input.dispatchDragEvent", {type, x: 5, y: 5, data});
    }
    const [, path] = await page.waitForLine(/^0 drop "(.*\/dröpped #1\.txt)"$/);
    assert.equal((await tell(page, `read ${path}`))[0], "text Let fall");
}));
