// The build step of southpaw_add_web_page(), on a program that is only files.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import {existsSync, mkdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {dirname, resolve} from "node:path";
import test from "node:test";
import {fileURLToPath} from "node:url";

const checkout = fileURLToPath(new URL("../../", import.meta.url));
const root = resolve("my gäme [1]");

function write(path, text = "") {
    mkdirSync(dirname(`${root}/${path}`), {recursive: true});
    writeFileSync(`${root}/${path}`, text);
}

function startProject(code = "") {
    rmSync(root, {recursive: true, force: true});
    write("out/game.js");
    write("out/game.worker.js");
    write("out/game.wasm", code);
}

// Returns CMake's error on one line, or else the paths that the page will fetch.
function build(settings) {
    const all = {
        program: "game", arg_PAGE: `${root}/out/index.html`, arg_QUERY_FLAGS: "FALSE",
        sources: `${checkout}src/app/web`, target: "game", records: `${root}/records`,
        default_fonts: `${root}/none`, ...settings,
    };
    const {status, stderr} = spawnSync("cmake", [
        ...Object.entries(all).map(([name, value]) => `-D${name}=${value}`),
        "-P", `${checkout}cmake/SouthpawWebPage.cmake`], {encoding: "utf8"});
    if (status !== 0) {
        return stderr.replace(/\s+/g, " ");
    }
    const [, manifest] = readFileSync(all.arg_PAGE, "utf8").match(/id="manifest">([^<]*)<\/script/);
    return JSON.parse(manifest).files.map(file => file.path);
}

test("assets are listed by any name, and follow their sources", () => {
    startProject();
    const names = ['art/"a" <!--<script>.txt', "art/b\tc/@title@ ${d}.txt"];
    names.forEach(name => write(name, "old"));
    assert.deepEqual(build({arg_ASSETS: `${root}/art`}), names);
    write(names[0], "new");
    rmSync(`${root}/${names[1]}`);
    assert.deepEqual(build({arg_ASSETS: `${root}/art`}), [names[0]]);
    assert.equal(readFileSync(`${root}/out/${names[0]}`, "utf8"), "new");
    assert.ok(!existsSync(`${root}/out/${names[1]}`));
});

test("an asset that is already in the folder is never removed", () => {
    startProject();
    write("out/made.zip");
    assert.deepEqual(build({arg_ASSETS: `${root}/out/made.zip`}), ["made.zip"]);
    assert.deepEqual(build({}), []);
    assert.ok(existsSync(`${root}/out/made.zip`));
});

test("an asset stays while another program in the folder has it", () => {
    startProject();
    write("shared.txt");
    ["one", "two"].forEach(target => build({target, arg_ASSETS: `${root}/shared.txt`}));
    build({target: "one"});
    assert.ok(existsSync(`${root}/out/shared.txt`));
    build({target: "two"});
    assert.ok(!existsSync(`${root}/out/shared.txt`));
});

test("assets that cannot be served are refused by name", () => {
    startProject();
    ["a/x.png", "b/x.png", "game.js", "odd/a;b.png"].forEach(name => write(name));
    assert.match(build({arg_ASSETS: `${root}/a/x.png;${root}/b/x.png`}), /something named x\.png/);
    assert.match(build({arg_ASSETS: `${root}/game.js`}), /something named game\.js/);
    assert.match(build({arg_ASSETS: root}), /cannot hold the page/);
    assert.match(build({arg_ASSETS: `${root}/odd`}), /odd\/a.* cannot be read/);
    assert.ok(!existsSync(`${root}/out/index.html`));
});

test("only a program that draws text gets fonts, in the order given", () => {
    const fonts = {arg_FONTS: `${root}/z.ttf;${root}/a.otf`};
    startProject();
    assert.deepEqual(build(fonts), []);
    startProject("\0southpaw/fonts\0");
    assert.match(build({}), /game draws text, but there is no .*DejaVuSans\.ttf/);
    ["z.ttf", "a.otf"].forEach(name => write(name));
    assert.deepEqual(build(fonts), ["southpaw/fonts/100-z.ttf", "southpaw/fonts/101-a.otf"]);
});
