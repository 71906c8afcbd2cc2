// Keys, typed text and the clipboard. Text goes through an unseen field, as input methods need one.

// The codes of the UI Events specification whose words are not those of an input script.
const RENAMED = {
    Equal: "equals",
    Quote: "apostrophe",
    Backquote: "grave",
    IntlBackslash: "non_us_backslash",
    ContextMenu: "menu",
    NumpadSubtract: "keypad_minus",
    NumpadAdd: "keypad_plus",
    NumpadDecimal: "keypad_period",
};

// The browser keeps its keys for reloading, zooming and its tools. Pasting is how we get the text.
const BROWSER_KEYS = /^F(5|11|12)$/;
const BROWSER_COMMANDS = /^[rv+=\-0]$/i;

// A key that input scripts have no name for is dropped when its line is read.
function nameOf(code) {
    return RENAMED[code] ?? code.replace(/^(Key|Digit|Arrow)/, "")
        .replace(/^(.+)(Left|Right)$/, "$2$1")
        .replace("Meta", "Super")
        .replace(/^Numpad/, "Keypad_")
        .replace(/([a-z])([A-Z])/g, "$1_$2")
        .toLowerCase();
}

export class Keyboard {
    clipboard = ""; // A page may read the real one only as its user pastes.
    #field = document.getElementById("typing");
    #owner;
    #held = new Set();

    constructor(owner) {
        this.#owner = owner;
        this.setTextInput(true);
        owner.listen(window, "keydown", event => this.#press(event));
        owner.listen(window, "keyup", event => this.#release(event.code));
        owner.listen(window, "blur", () => this.#held.clear());
        owner.listen(window, "focus", () => this.focus());
        owner.listen(window, "paste", event => {
            this.clipboard = event.clipboardData.getData("text/plain");
            event.preventDefault();
        });
        owner.listen(this.#field, "input", event => this.#edit(event));
        owner.listen(this.#field, "compositionend", () => this.#finishText());
        // A frame leaves the focus to the page around it, until it is clicked.
        if (window === top || document.hasFocus()) {
            this.focus();
        }
    }

    focus() {
        this.#field.focus({preventScroll: true});
    }

    setTextInput(on) {
        this.#field.readOnly = !on;
        if (!on) {
            this.#field.inputMode = "none";
        }
    }

    // Text input starts on, so only a caret shows that a phone's keyboard is really wanted.
    setCaret(x, y) {
        Object.assign(this.#field.style, {left: `${x}px`, top: `${y}px`});
        this.#field.inputMode = "text";
    }

    setClipboard(text) {
        this.clipboard = text;
        navigator.clipboard?.writeText(text).catch(
            error => console.warn(`The clipboard was not set: ${error.message}`));
        return Boolean(navigator.clipboard);
    }

    #press(event) {
        if (event.isComposing || event.key === "Process" || !event.code) {
            return;
        }
        this.#held.add(event.code);
        const name = nameOf(event.code);
        this.#owner.add(event.repeat ? `repeat ${name}` : `key ${name} down`);
        // Windows reports AltGr as Control and Alt.
        const command = (event.ctrlKey && !event.altKey) || event.metaKey;
        const types = [...event.key].length === 1 || event.key === "Dead";
        const pastes = event.shiftKey && event.key === "Insert";
        if (!BROWSER_KEYS.test(event.key) && !pastes &&
            !(command ? BROWSER_COMMANDS.test(event.key) : types)) {
            event.preventDefault();
        }
    }

    // macOS sends no release for a key that comes up while Command is down.
    #release(code) {
        const all = code.startsWith("Meta") ? [...this.#held] : [code];
        for (const released of all.filter(held => this.#held.delete(held))) {
            this.#owner.add(`key ${nameOf(released)} up`);
        }
    }

    #edit(event) {
        const {value, selectionEnd} = this.#field;
        if (event.isComposing) {
            const cursor = new TextEncoder().encode(value.slice(0, selectionEnd)).length;
            this.#owner.addText("compose", value, cursor);
        } else if (value) {
            this.#finishText();
        }
    }

    #finishText() {
        const text = this.#field.value;
        this.#field.value = "";
        if (!text) {
            this.#owner.addText("compose", "");
        }
        // An event holds 4,095 bytes.
        for (const piece of text.match(/.{1,1000}/gsu) ?? []) {
            this.#owner.addText("text", piece);
        }
    }
}
