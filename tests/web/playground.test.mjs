// The front page and the playground, through real keys and a real pointer.
import assert from "node:assert/strict";
import {writeFile} from "node:fs/promises";
import {resolve} from "node:path";
import {test} from "node:test";

import {until, withPage} from "./harness.mjs";

const WINDOW = {width: 1400, height: 800};
const GREEN = [0, 255, 0, 255];

// The body begins on line 3.
const shader = (body, declarations = "") =>
    `${declarations}\nfloat4 PS(float4 p : SV_Position) : SV_Target {\n${body}\n}`;

const textsOf = (page, selector) =>
    page.evaluate(
        which => [...document.querySelectorAll(which)].map(each => each.textContent),
        selector,
    );

const sourceOf = page => page.evaluate(() => document.querySelector("#source").value);

async function expectSoon(read, expected) {
    let found;
    await until(
        async () => JSON.stringify((found = await read())) === JSON.stringify(expected),
        () => `${JSON.stringify(expected)}, but found ${JSON.stringify(found)}`,
    );
}

const expectTexts = (page, selector, expected) =>
    expectSoon(() => textsOf(page, selector), expected);
const expectPixel = (page, x, y, expected) => expectSoon(() => page.pixel(x, y), expected);
const waitForStatus = (page, start) =>
    page.waitFor(text => document.querySelector("#status")?.textContent.startsWith(text), start);

async function clickOn(page, selector) {
    const box = await page.box(selector);
    await page.click(box.x + box.width / 2, box.y + box.height / 2);
}

// The picture has 640x360 pixels, and is stretched to its column.
async function placeOf(page, x, y) {
    const box = await page.box("#picture");
    return [box.x + ((x + 0.5) * box.width) / 640, box.y + ((y + 0.5) * box.height) / 360];
}

async function selectAll(page) {
    await clickOn(page, "#source");
    await page.press("Control+KeyA");
}

// Each key is a round trip to the browser, so only some tests type.
async function paste(page, text) {
    await selectAll(page);
    await page.send("Input.insertText", {text});
}

async function chooseSample(page, key) {
    const before = await sourceOf(page);
    await page.evaluate(() => document.querySelector("#sample").focus());
    await page.press(key);
    await until(async () => (await sourceOf(page)) !== before);
}

const linkTo = code => `playground.html#${new URLSearchParams({code})}`;

// It starts on a still picture, which leaves the processor to the test.
const withPlayground = (play, options = {}) =>
    withPage(options.path ?? linkTo(shader("return 0;")), {...WINDOW, ...options}, async page => {
        await waitForStatus(page, "Drawn");
        await play(page);
    });

test("the front page leads to the playground, whose samples all run", () =>
    withPage("index.html", WINDOW, async page => {
        await page.waitFor(() => document.querySelector('[href="room.html"] img').naturalWidth > 0);
        await page.screenshot("front.png");
        await page.leaveBy(() => clickOn(page, '.hero [href="playground.html"]'));
        await waitForStatus(page, "Drawn");
        for (const printed of ["radius", "steps", "uv", "thread 0,0 of tile 16,10"]) {
            await page.click(...(await placeOf(page, 320, 200)));
            await until(async () =>
                (await textsOf(page, "#pixel:not([hidden]) #printed")).join().includes(printed),
            );
            assert.deepEqual(await textsOf(page, "#messages li"), []);
            await page.screenshot(`${printed.split(" ")[0]}.png`);
            if (!printed.startsWith("thread")) await chooseSample(page, "ArrowDown");
        }
        assert.deepEqual(
            [...page.sent].filter(([, bytes]) => !bytes),
            [],
        );
    }));

test("typing changes the picture, and a click shows a pixel's values and printed lines", () =>
    withPlayground(
        async page => {
            await selectAll(page);
            await page.type(
                shader('printf("at %g %g", p.xy);\nreturn float4(floor(p.xy) / 256, -2, 0.1);'),
            );
            await expectPixel(page, 96, 32, [96, 32, 0, 255]);
            await page.click(...(await placeOf(page, 576, 32)));
            await expectTexts(page, "#values dd", ["2.25", "0.125", "-2", "0.1"]);
            assert.deepEqual(await textsOf(page, "#printed li > *"), ["Line 3", "at 576.5 32.5"]);
            assert.match(
                (await textsOf(page, "#history"))[0],
                /in SV_Position = \(576.5, 32.5, -, -\)/,
            );
            await page.press("ArrowDown");
            await expectTexts(page, "#printed pre", ["at 576.5 33.5"]);
            await paste(page, shader("return p.y;"));
            await expectTexts(page, "#values dd", ["33.5", "33.5", "33.5", "33.5"]);
        },
        {isolated: true},
    ));

test("the clock and the pointer reach the shader, and a click holds them still", () =>
    withPlayground(async page => {
        await paste(
            page,
            shader(
                "return float4(floor(mouse.xy) / 255, mouse.z, time);",
                "float4 mouse; float time;",
            ),
        );
        await page.move(...(await placeOf(page, 10, 20)));
        await page.mouseDown();
        await page.move(...(await placeOf(page, 200, 100)));
        await expectPixel(page, 0, 0, [200, 100, 255, 255]);
        await page.mouseUp();
        await expectPixel(page, 0, 0, [200, 100, 0, 255]);
        assert.deepEqual(await textsOf(page, "#play"), ["Pause"]);
        await page.click(...(await placeOf(page, 200, 100)));
        const time = await until(async () => (await textsOf(page, "#values dd"))[3]);
        assert.ok(time > 0 && Math.abs(time - parseFloat(await textsOf(page, "#time"))) < 0.006);
        await clickOn(page, "#rewind");
        await expectSoon(async () => (await textsOf(page, "#values dd"))[3], "0");
    }));

test("a mistake is marked at its line, and leaves the last good picture", () =>
    withPlayground(async page => {
        await paste(page, shader("return float4(0, 1, 0, 1);"));
        await expectPixel(page, 5, 5, GREEN);
        const text = shader("\n/* é🎲 */ return oops;");
        await paste(page, text);
        await expectTexts(page, "#messages .error .line", ["Line 4"]);
        assert.match((await textsOf(page, "#messages pre"))[0], /oops/);
        assert.deepEqual(await page.pixel(5, 5), GREEN);
        const mark = await page.box("#marks .error");
        await page.screenshot("mistake.png");

        await page.click(mark.x + mark.width / 2, mark.y + mark.height / 2);
        const caret = () => page.evaluate(() => document.querySelector("#source").selectionStart);
        assert.equal(await caret(), text.indexOf("oops;") + "oops;".length);
        await clickOn(page, "#messages .line");
        assert.equal(await caret(), text.indexOf("oops"));
        await page.type("1; float ");
        await expectPixel(page, 5, 5, [255, 255, 255, 255]);
        assert.deepEqual(await textsOf(page, ".error"), []);
    }));

test("markup and formats in the text stay text, through a link too", () => {
    const markup = "</textarea></pre><img src=absent.png> &amp; <b>é 纹理 #code=+";
    const text = shader(`printf("${markup} 5%%"); return 1; // ${markup}`);
    return withPage(linkTo(text), WINDOW, async page => {
        await waitForStatus(page, "Drawn");
        assert.equal(await sourceOf(page), text);
        assert.deepEqual(await textsOf(page, "#coloured"), [text]);
        await page.click(...(await placeOf(page, 1, 1)));
        await expectTexts(page, "#printed pre", [`${markup} 5%`]);
        await paste(page, `#error "%s%n ${markup}"`);
        await until(async () =>
            (await textsOf(page, "#messages pre")).join().includes(`%s%n ${markup}`),
        );
        assert.deepEqual(await textsOf(page, "main img, main b"), []);
    });
});

test("an endless loop is stopped, and loses no text", () =>
    withPlayground(async page => {
        // The CPU back end ends one loop after 65,536 turns, but three within each other take years.
        const endless = shader(
            `float x = p.x;\n${"while (x > -2) ".repeat(3)}x = sin(x);\nreturn x;`,
        );
        await paste(page, endless);
        await waitForStatus(page, "Drawing");
        await page.reload();
        await expectSoon(() => sourceOf(page), endless);
        await waitForStatus(page, "Stopped");
        assert.match((await textsOf(page, "#messages pre"))[0], /a loop that never ends/);
        await clickOn(page, "#rewind");
        await waitForStatus(page, "Drawing");
        await paste(page, shader("return float4(0, 1, 0, 1);"));
        await expectPixel(page, 5, 5, GREEN);
    }));

test("neither another sample, Reset nor Tab loses an edit, even with no storage", () =>
    withPlayground(
        async page => {
            const original = await sourceOf(page);
            await paste(page, "a\nb");
            await page.press("Control+KeyA");
            await page.press("Tab");
            await page.press("ArrowRight");
            await page.type("\nc");
            await page.press("Shift+Tab");
            const edited = "    a\n    b\nc";
            assert.equal(await sourceOf(page), edited);
            assert.match((await textsOf(page, "#kept"))[0], /^Not saved/);
            await chooseSample(page, "ArrowDown");
            await chooseSample(page, "ArrowUp");
            assert.equal(await sourceOf(page), edited);
            await clickOn(page, "#reset");
            await expectSoon(() => sourceOf(page), original);
            await page.press("Control+KeyZ");
            assert.equal(await sourceOf(page), edited);
        },
        {
            path: "playground.html",
            before: () => Object.defineProperty(window, "localStorage", {value: null}),
        },
    ));

test("a texture shows the picture that is chosen for it", () =>
    withPlayground(async page => {
        const choose = async (name, bytes) => {
            await writeFile(name, bytes);
            const {result} = await page.send("Runtime.evaluate", {
                expression: "document.querySelector('#textures input')",
            });
            await page.send("DOM.setFileInputFiles", {
                files: [resolve(name)],
                objectId: result.objectId,
            });
        };
        await paste(page, shader("return wall.Load(0);", "Texture2D wall, unused;"));
        await expectTexts(page, "#textures code", ["wall"]);
        await choose("notes.png", "Not a picture");
        await until(async () => (await textsOf(page, "#messages .error")).join().includes("wall"));
        // A TGA file of one pixel: blue, green, red.
        await choose(
            "<b>.tga",
            new Uint8Array([0, 0, 2, ...Array(9).fill(0), 1, 0, 1, 0, 24, 0, 30, 20, 10]),
        );
        await expectPixel(page, 5, 5, [10, 20, 30, 255]);
        assert.deepEqual(await textsOf(page, "#textures label"), ["<b>.tga"]);
    }));

test("a missing engine is reported, and the text can still be edited", () =>
    withPage(
        "playground.html",
        {...WINDOW, filter: (path, bytes) => (path.endsWith(".wasm") ? null : bytes)},
        async page => {
            await waitForStatus(page, "Stopped");
            assert.match(
                (await textsOf(page, "#messages pre"))[0],
                /could not start[^]*engine\.wasm/,
            );
            await paste(page, "kept");
            await page.reload();
            await expectSoon(() => sourceOf(page), "kept");
        },
    ));
