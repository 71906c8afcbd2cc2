// The examples, played as a visitor would.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import test from "node:test";
import {fileURLToPath} from "node:url";
import {gzipSync} from "node:zlib";

import {site, until, withPage} from "./harness.mjs";

const checkout = fileURLToPath(new URL("../../", import.meta.url));

test("all that hello fetches is under 600 KB compressed", context => withPage(
    "hello.html", {width: 200, height: 150, isolated: true}, async page => {
        await page.frames(2);
        const size = [...page.sent.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
        context.diagnostic(`${size} bytes`);
        assert.ok(page.sent.has("/hello.wasm") && size < 600_000, `${size} bytes`);
        // The background is (0.1, 0.12, 0.16), and the box is in the middle.
        assert.deepEqual(await page.pixel(0, 0), [26, 31, 41, 255]);
        assert.notDeepEqual(await page.pixel(100, 75), [26, 31, 41, 255]);
    }));

// How many pixels differ between the canvas and a PNG.
async function countDifferences(base64) {
    const canvas = document.querySelector("canvas");
    const bytes = Uint8Array.from(atob(base64), character => character.charCodeAt(0));
    const [shown, saved] = [canvas, await createImageBitmap(new Blob([bytes]))].map(source => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(source, 0, 0);
        return new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    });
    return shown.filter((pixel, i) => pixel !== saved[i]).length;
}

function replayUnderNode(script, picture) {
    execFileSync(`${checkout}scripts/node-run`, [`${site}/room.js`, "--headless", "--replay", script,
                                                 "--screenshot", picture]);
    return readFileSync(picture, "base64");
}

for (const isolated of [false, true]) {
    test(`the room, ${isolated ? "threaded" : "on one thread"}, is walked and looked around`,
        () => withPage("room.html?--record=/walk.input", {isolated, width: 320, height: 240},
            walkTheRoom));
}

async function walkTheRoom(page) {
    const recorded = pattern => page.waitFor(source => RegExp(source).test(
        Module.page.FS.readFile("/walk.input", {encoding: "utf8"})), pattern.source);
    await page.frames();
    await page.click(160, 120);
    await page.waitFor(() => document.pointerLockElement !== null);
    await page.move(160, 120);
    await page.press("Digit2");
    await page.keyDown("KeyW");
    await page.frames(5);
    await page.keyUp("KeyW");
    await page.move(260, 110);
    await recorded(/key 2 down[^]*key w down[^]*key w up[^]*mouse 100 -10/);
    await page.frames(2);
    await page.screenshot("room.png");
    await page.press("Escape");
    await page.waitFor(() => Module.page.status === 0 && document.pointerLockElement === null);

    // The same input gives the same picture with no page, text and all.
    writeFileSync("walk.input", await page.evaluate(
        () => Module.page.FS.readFile("/walk.input", {encoding: "utf8"})));
    assert.equal(await page.evaluate(countDifferences, replayUnderNode("walk.input", "walk.png")), 0);
}

test("sokoban is won, and remembers it", () => withPage(
    "sokoban.html?--frames=1", {isolated: true, width: 360, height: 240}, async page => {
        // On a busy machine a key could otherwise be down for so long that the game repeats it.
        const tap = code => page.betweenFrames(() => page.press(code));
        await page.frames(2); // Its page takes no flags from the address.
        await tap("Enter");
        const arrows = {U: "ArrowUp", R: "ArrowRight", D: "ArrowDown", L: "ArrowLeft"};
        for (const step of "URUULDRDDLLLURR") {
            await tap(arrows[step]);
        }
        await page.waitForLine("Solved level 1 in 15 moves");
        await page.frames(2);
        await page.screenshot("sokoban.png");
        await tap("Enter");
        const saved = () => localStorage["southpaw:sokoban/save.txt"];
        await until(async () => /level 1\nbest 15 0/.test(await page.evaluate(saved)));

        // A new visit goes on from the second level.
        await page.reload();
        await page.frames();
        await tap("ArrowRight");
        await until(async () => /level 2\nbest 15 0/.test(await page.evaluate(saved)));
    }));
