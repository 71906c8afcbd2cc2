// The template game, built against the installed web package, and played.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {resolve} from "node:path";
import {test} from "node:test";
import {fileURLToPath} from "node:url";

import {site, until, withPage} from "./harness.mjs";

const checkout = fileURLToPath(new URL("../../", import.meta.url));
const run = (program, ...words) => execFileSync(program, words, {stdio: "inherit"});

test("the template builds, and its replays pass under Node", () => {
    execFileSync("cmake", ["--install", `${site}/..`, "--prefix", resolve("southpaw")]);
    run(
        `${checkout}tests/package/template`,
        "--toolchain",
        `${checkout}cmake/emscripten.cmake`,
        `-Dsouthpaw_DIR=${resolve("southpaw/lib/cmake/southpaw")}`,
        "-DCMAKE_EXE_LINKER_FLAGS=-sBINARYEN_EXTRA_PASSES=--optimize-level=1",
        `-DSOUTHPAW_SHADERC=${process.env.SOUTHPAW_SHADERC}`,
    );
});

test("its folder plays in a page, and keeps the best score", () =>
    withPage("index.html", {folder: "my gäme/build/dist", width: 320, height: 240}, async page => {
        const hasBasketAt = async x => (await page.pixel(x, 224))[0] > 200;
        await page.frames();
        assert.ok((await hasBasketAt(160)) && !(await hasBasketAt(24)));
        // The first star falls on the basket where it starts.
        await page.waitFor(() => Object.keys(localStorage).some(key => key.endsWith("best.txt")));
        await page.keyDown("ArrowLeft");
        await until(() => hasBasketAt(24));
        await page.screenshot("starfall.png");
    }));
