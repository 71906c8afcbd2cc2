// Opens pages of the build in Chromium, for tests written with node:test.
import assert from "node:assert/strict";
import {after} from "node:test";

import {Chromium} from "./chromium.mjs";
import {Page} from "./page.mjs";
import {serve} from "./server.mjs";

export {until} from "./page.mjs";

// The examples' pages.
export const site = process.env.SOUTHPAW_SITE;

let browser = null;
after(() => browser?.close());

// Serves `folder`, and runs `play` on its page at `path`, in a browser profile of its own. An error
// that the page does not catch fails the test, unless `play` takes it from page.errors. `before` is
// a function to run in the page ahead of its scripts. For `isolated` and `filter`, see serve().
export async function withPage(path, options, play) {
    const {folder = site, width = 800, height = 600, scale = 1, before} = options;
    browser ??= new Chromium();
    const {browserContextId} = await browser.send("Target.createBrowserContext");
    const server = await serve(folder, options);
    try {
        const {targetId} =
            await browser.send("Target.createTarget", {url: "about:blank", browserContextId});
        const {sessionId} = await browser.send("Target.attachToTarget", {targetId, flatten: true});
        const page = new Page(browser, sessionId, server);
        await Promise.all([page.send("Runtime.enable"), page.send("Page.enable")]);
        await page.resize(width, height, scale);
        if (before) {
            await page.send("Page.addScriptToEvaluateOnNewDocument", {source: `(${before})()`});
        }
        await page.goto(path);
        await play(page);
        assert.deepEqual(page.errors, []);
    } finally {
        server.close();
        await browser.send("Target.disposeBrowserContext", {browserContextId});
    }
}
