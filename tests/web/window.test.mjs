import assert from "node:assert/strict";
import test from "node:test";
import {setTimeout as sleep} from "node:timers/promises";

import {eventsOf, tell, untilDescribed, withProbe} from "./probe.mjs";

test("the screen follows the page's size and scale", () => withProbe({}, async page => {
    await untilDescribed(page, /^size 200 100 scale 1 /);
    // The probe's page has a MAX_SCALE of 2.
    for (const [scale, width, height] of [[1, 300, 120], [1.5, 450, 180], [3, 600, 240]]) {
        await page.resize(300, 120, scale);
        await untilDescribed(page, RegExp(`^size ${width} ${height} scale ${width / 300} `));
        await page.frames(2);
        // It is cleared to (1, 0.2, 0), with an alpha that a window ignores.
        assert.deepEqual(await page.pixel(width - 1, height - 1), [255, 51, 0, 255]);
        assert.deepEqual(await page.pixel(width, height), [0, 0, 0, 0]);
    }
}));

test("--size is scaled to fit", () => withProbe({query: "?--size=20x20&from=x"}, async page => {
    await untilDescribed(page, /^size 20 20 scale 1 /);
    // The picture is 100 pixels wide, from x = 50.
    assert.deepEqual(await eventsOf(page, /^pointer/, () => page.move(75, 50)), ["pointer 5 10"]);
}));

function claimThreeProcessors() {
    Object.defineProperty(navigator, "hardwareConcurrency", {value: 3});
}

for (const [isolated, threads] of [[false, 1], [true, 3]]) {
    test(`with isolation ${isolated ? "on" : "off"}, a page draws on ${threads} of 3 processors`,
        () => withProbe({isolated, before: claimThreeProcessors}, async page => {
            assert.match((await tell(page, "describe"))[0], RegExp(`threads ${threads}$`));
        }));
}

test("full screen waits for a key", () => withProbe({query: "?--fullscreen"}, async page => {
    assert.ok(await page.evaluate(() => document.fullscreenElement === null));
    await page.press("KeyA");
    await page.waitFor(() => document.fullscreenElement !== null);
    await untilDescribed(page, /fullscreen 1/);
    await page.evaluate(() => document.exitFullscreen());
    await untilDescribed(page, /fullscreen 0/);
    await tell(page, "fullscreen 1");
    await page.click(5, 5);
    await page.waitFor(() => document.fullscreenElement !== null);
    await tell(page, "fullscreen 0");
    await page.waitFor(() => document.fullscreenElement === null);
}));

test("titles stay text, and the cursor changes", () => withProbe({}, async page => {
    const title = 'Tom & "Jerry" <b>; \\n ${x} @code@';
    assert.deepEqual(
        await page.evaluate(() => [document.title, document.querySelector("h1").textContent]),
        [title, title]);
    await tell(page, "cursor <i>é");
    await page.waitFor(() => document.querySelector("canvas").style.cursor === "pointer");
    assert.equal(await page.evaluate(() => document.title), "<i>é");
}));

test("an idle program sleeps until there is input", () => withProbe({}, async page => {
    const frames = () => page.evaluate(() => Module.page.frames);
    await tell(page, "idle");
    const before = await frames();
    await sleep(300);
    assert.equal(await frames(), before);
    await page.press("KeyA");
    await page.waitForLine("0 key a up");
    await page.resize(120, 100);
    await page.waitForLine("0 resize 120 100");
}));

test("an idle program sees a resize from just before it slept", () => withProbe({}, async page => {
    await tell(page, "idle");
    await page.evaluate(() => addEventListener("resize", () => globalThis.resized = true));
    await page.betweenFrames(async () => {
        await page.resize(120, 100);
        await page.waitFor(() => globalThis.resized);
    }, () => page.move(5, 5));
    await page.waitForLine("0 resize 120 100");
}));

test("an idle program wakes for another scale", () => withProbe({}, async page => {
    await tell(page, "idle");
    await page.resize(200, 100, 2);
    // An emulated scale does not make Chromium look at its media queries again, but this does.
    await page.send("Emulation.setEmulatedMedia", {media: "screen"});
    await page.waitForLine("0 resize 400 200");
}));
