// What the page says of a shader: its messages, its textures, and one of its pixels.
import {byId, element} from "./dom.js";

const PLACED = /^shader\.hlsl:(\d+):(\d+): (error|warning): /;
const PRINTED = /^ {6}printf: (?:shader\.hlsl:(\d+): )?(.*)/gm;
const CHANNELS = ["red", "green", "blue", "alpha"];

function lineButton(editor, line, column) {
    const button = element("button", "line", `Line ${line}`);
    button.addEventListener("click", () => editor.goTo(line, column));
    return button;
}

// The texts are as southpaw shade prints them.
export function showMessages(editor, texts) {
    const messages = texts
        .map(text => {
            const [prefix = "", line, column, severity = "error"] = text.match(PLACED) ?? [];
            const cause = text.slice(prefix.length).replace(/^--texture: /, "");
            return {line: Number(line), column: Number(column), severity, cause};
        })
        .sort((a, b) => a.severity.localeCompare(b.severity));
    editor.mark(messages.filter(({line}) => line));
    byId("messages").replaceChildren(
        ...messages.map(({line, column, severity, cause}) =>
            element(
                "li",
                severity,
                line ? lineButton(editor, line, column) : "",
                element("pre", "", cause),
            ),
        ),
    );
}

// `chosen` maps a texture's name to its file's.
export function showTextures(names, chosen, onChoose) {
    byId("textures").replaceChildren(
        ...names.map(name => {
            const input = Object.assign(element("input", ""), {type: "file"});
            input.addEventListener(
                "change",
                () => input.files[0] && onChoose(name, input.files[0]),
            );
            const label = element(
                "label",
                "button",
                chosen.get(name) ?? "Choose a picture…",
                input,
            );
            return element("li", "", element("code", "", name), label);
        }),
    );
}

export function hidePixel() {
    byId("pixel").hidden = true;
    byId("cross").hidden = true;
    byId("hint").hidden = false;
}

// `answer` is the worker's to an inspection.
export function showPixel(editor, {x, y}, answer) {
    const canvas = byId("picture");
    byId("cross").style.left = `${(100 * (x + 0.5)) / canvas.width}%`;
    byId("cross").style.top = `${(100 * (y + 0.5)) / canvas.height}%`;
    byId("place").textContent = `Pixel ${x}, ${y}`;
    const [red, green, blue] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
    byId("swatch").style.background = `rgb(${red} ${green} ${blue})`;
    byId("values").replaceChildren(
        ...answer.values[0]
            .split(" ")
            .map((value, channel) =>
                element("div", "", element("dt", "", CHANNELS[channel]), element("dd", "", value)),
            ),
    );
    byId("printed").replaceChildren(
        ...[...answer.history[0].matchAll(PRINTED)].map(([, line, text]) =>
            element(
                "li",
                "",
                line ? lineButton(editor, Number(line), 1) : "",
                element("pre", "", text),
            ),
        ),
    );
    byId("history").textContent = answer.history[0];
    byId("pixel").hidden = false;
    byId("cross").hidden = false;
    byId("hint").hidden = true;
}
