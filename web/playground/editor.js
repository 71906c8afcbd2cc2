// A plain textarea, so that typing, undo and input methods are the browser's own. Its text is clear,
// and lies over a coloured copy with line numbers and marks.
import {byId, element} from "./dom.js";

const INDENT = "    ";
const MAX_COLOURED_LENGTH = 50000;

const KEYWORDS =
    "break case cbuffer const continue default discard do else false for groupshared if in " +
    "inout namespace out register return static struct switch true typedef uniform void while";
const TOKENS = new RegExp(
    [
        /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|(?![^])))/,
        /(?<string>"(?:[^"\\\n]|\\.)*"?)/,
        new RegExp(`(?<keyword>#\\w+|\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`),
        /(?<type>\b(?:(?:bool|u?int|half|float)(?:[1-4](?:x[1-4])?)?|(?:RW)?Texture\w+|SamplerState|SV_\w+)\b)/,
        /(?<number>\b\d[\w.]*)/,
    ]
        .map(pattern => pattern.source)
        .join("|"),
    "g",
);

function colour(text) {
    const parts = document.createDocumentFragment();
    let end = 0;
    for (const match of text.length > MAX_COLOURED_LENGTH ? [] : text.matchAll(TOKENS)) {
        const kind = Object.keys(match.groups).find(name => match.groups[name]);
        parts.append(text.slice(end, match.index), element("span", kind, match[0]));
        end = match.index + match[0].length;
    }
    parts.append(text.slice(end));
    return parts;
}

export class Editor {
    #area = byId("source");
    #tabLeaves = false;

    constructor(onEdit) {
        this.#area.addEventListener("input", () => {
            this.#paint();
            onEdit();
        });
        this.#area.addEventListener("scroll", () => this.#follow());
        this.#area.addEventListener("keydown", event => this.#press(event));
    }

    get text() {
        return this.#area.value;
    }

    get isOpen() {
        return !this.#area.disabled;
    }

    // Starts on another text, which is not an edit.
    open(text) {
        this.#area.value = text;
        this.#area.disabled = false;
        this.#area.setSelectionRange(0, 0);
        this.#area.scrollTo(0, 0);
        this.#paint();
    }

    // An edit that can be undone.
    replace(text) {
        this.#area.focus();
        this.#area.select();
        this.#type(text);
    }

    // Each mark has a line, from 1, and a severity.
    mark(marks) {
        byId("marks").replaceChildren(
            ...marks.map(({line, severity}) => {
                const band = element("div", severity);
                band.style.setProperty("--line", line);
                return band;
            }),
        );
    }

    // The compiler's columns count code points from 1.
    goTo(line, column) {
        const lines = this.text.split("\n").slice(0, line);
        lines.push([...lines.pop()].slice(0, column - 1).join(""));
        const offset = lines.join("\n").length;
        this.#area.focus();
        this.#area.setSelectionRange(offset, offset);
        const height = parseFloat(getComputedStyle(this.#area).lineHeight);
        this.#area.scrollTop = line * height - this.#area.clientHeight / 2;
    }

    #paint() {
        byId("coloured").replaceChildren(colour(this.text));
        byId("numbers").textContent = this.text
            .split("\n")
            .map((_, index) => index + 1)
            .join("\n");
        this.#follow();
    }

    #follow() {
        const down = `${-this.#area.scrollTop}px`;
        byId("coloured").style.translate = `${-this.#area.scrollLeft}px ${down}`;
        byId("numbers").style.translate = `0 ${down}`;
        byId("marks").style.translate = `0 ${down}`;
    }

    // Nothing newer than execCommand adds to a textarea's history.
    #type(text) {
        document.execCommand(text ? "insertText" : "delete", false, text);
    }

    // Tab moves the selected lines, so that it never replaces them.
    #indent(outwards) {
        const {selectionStart: start, selectionEnd: end, value} = this.#area;
        if (start === end && !outwards) {
            this.#type(INDENT);
            return;
        }
        const first = value.slice(0, start).lastIndexOf("\n") + 1;
        const last = start === end ? `${value}\n`.indexOf("\n", end) : end;
        const old = value.slice(first, last);
        const moved = outwards
            ? old.replace(/^( {1,4}|\t)/gm, "")
            : old.replace(/^(?=.)/gm, INDENT);
        if (moved !== old) {
            this.#area.setSelectionRange(first, last);
            this.#type(moved);
            const caret = Math.max(first, start + moved.length - old.length);
            this.#area.setSelectionRange(
                ...(start === end ? [caret, caret] : [first, first + moved.length]),
            );
        }
    }

    // After Escape, Tab leaves the editor, for those who have only a keyboard.
    #press(event) {
        const plain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing;
        if (plain && event.key === "Tab" && !this.#tabLeaves) {
            event.preventDefault();
            this.#indent(event.shiftKey);
        } else if (plain && event.key === "Enter") {
            event.preventDefault();
            const before = this.text.slice(0, this.#area.selectionStart);
            this.#type(`\n${before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)[0]}`);
        }
        this.#tabLeaves = event.key === "Escape" || (this.#tabLeaves && event.key === "Shift");
    }
}
