// The progress bar, and what the page says when something goes wrong.
import assert from "node:assert/strict";
import {join} from "node:path";
import test from "node:test";
import {pathToFileURL} from "node:url";

import {withPage} from "./harness.mjs";
import {ending, order, probeFolder, withProbe} from "./probe.mjs";

const small = {folder: probeFolder, width: 500, height: 300};

test("the bar shows the share of bytes that has come, and then goes", async () => {
    let release;
    const released = new Promise(resolve => release = resolve);
    const filter = (path, bytes) => path === "/probe.wasm" ? released.then(() => bytes) : bytes;
    await withPage("./", {...small, filter}, async page => {
        await page.waitFor(() => {
            const {script, worker, code, files} = JSON.parse(manifest.textContent);
            const rest = [script, worker, ...files].reduce((sum, file) => sum + file.size, 0);
            return progress.checkVisibility() && progress.value === rest / (rest + code.size);
        });
        await page.screenshot("loading.png");
        release();
        await page.frames();
        assert.ok(await page.evaluate(() => !progress.checkVisibility()));
    });
});

test("a file that is missing, cut short or damaged is named", async () => {
    const faults = [
        ["/made.txt", () => null, /^made\.txt: the server answered 404 Not Found$/],
        ["/made.txt", bytes => bytes.subarray(0, 4), /sent 4 bytes, but the file has 18$/],
        ["/probe.wasm", bytes => Buffer.alloc(bytes.length), /^probe\.wasm is damaged, or this/],
        ["/southpaw/saves.js", () => null, /^The page's scripts could not be loaded/],
    ];
    for (const [victim, spoil, expected] of faults) {
        const filter = (path, bytes) => path === victim ? spoil(bytes) : bytes;
        await withPage("./", {...small, filter}, async page => {
            const {message, details, shown} = await ending(page);
            assert.match(details || message, expected);
            assert.ok(shown);
        });
    }
});

test("a page opened from disk asks for a server", () => withPage(
    pathToFileURL(join(probeFolder, "index.html")).href, small,
    async page => assert.match((await ending(page)).message, /must come from a web server/)));

test("a bad flag is shown", () => withPage("./?--frames=%3Cb%3E", small, async page => {
    const {message, details} = await ending(page);
    assert.equal(message, "The program failed, with status 2.");
    assert.match(details, /^probe: .*--frames.*<b>/);
}));

test("the page says how a program ended", () => withProbe({...small, isolated: true}, async page => {
    const endings = [
        ["", "The program has ended.", ""],
        ["by exit", "The program failed, with status 7.", ""],
        ["by a trap", "The program crashed.", "unreachable"],
        ["<img>.png", "The program failed, with status 1.",
         "probe: <img>.png: No such file or directory"],
    ];
    for (const [how, message, details] of endings) {
        await order(page, `end ${how}`);
        assert.deepEqual(await ending(page), {message, details, shown: true});
        await page.screenshot("ended.png");
        const {x, y} = await page.box("#again");
        await page.leaveBy(() => page.click(x + 5, y + 5));
        await page.frames();
    }
}));
