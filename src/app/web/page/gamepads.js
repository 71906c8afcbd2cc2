// Gamepads, in the standard layout of the Gamepad specification (section "Remapping").

const BUTTONS = [
    "south", "east", "west", "north", "left_shoulder", "right_shoulder", null, null, "back",
    "start", "left_stick", "right_stick", "up", "down", "left", "right", "guide",
];
const STICKS = ["left_x", "left_y", "right_x", "right_y"];
const TRIGGERS = {left_trigger: 6, right_trigger: 7}; // Which are buttons there.
const MAX_GAMEPADS = 8;

// A frame may be refused them.
function connected() {
    try {
        return [...navigator.getGamepads()].filter(pad => pad?.connected);
    } catch {
        return [];
    }
}

export class Gamepads {
    #owner;
    #slots = Array(MAX_GAMEPADS).fill(null); // {index, values}
    #refused = new Set();

    constructor(owner) {
        this.#owner = owner;
    }

    poll() {
        const pads = connected().filter(pad => this.#isUsable(pad));
        this.#slots.forEach((slot, number) => {
            if (slot && !pads.some(pad => pad.index === slot.index)) {
                this.#slots[number] = null;
                this.#owner.add(`gamepad ${number} off`);
            }
        });
        for (const pad of pads) {
            const known = this.#slots.findIndex(slot => slot?.index === pad.index);
            const number = known >= 0 ? known : this.#plugIn(pad);
            if (number >= 0) {
                this.#read(pad, number);
            }
        }
    }

    // With no known layout, its buttons would be given the wrong names.
    #isUsable(pad) {
        if (pad.mapping !== "standard" && !this.#refused.has(pad.id)) {
            this.#refused.add(pad.id);
            console.warn(`The gamepad "${pad.id}" is ignored: the browser knows no layout for it.`);
        }
        return pad.mapping === "standard";
    }

    #plugIn(pad) {
        const number = this.#slots.indexOf(null);
        if (number >= 0) {
            this.#slots[number] = {index: pad.index, values: {}};
            this.#owner.add(`gamepad ${number} on`);
        }
        return number;
    }

    #read(pad, number) {
        const {values} = this.#slots[number];
        const report = (kind, name, value, atRest) => {
            if (value !== (values[name] ?? atRest)) {
                values[name] = value;
                this.#owner.add(`${kind} ${number} ${name} ${value}`);
            }
        };
        const reportAxis = (name, value = 0) =>
            report("gamepad_axis", name, Math.max(-1, Math.min(value, 1)), 0);
        BUTTONS.forEach((name, i) => name &&
            report("gamepad_button", name, pad.buttons[i]?.pressed ? "down" : "up", "up"));
        STICKS.forEach((name, i) => reportAxis(name, pad.axes[i]));
        Object.entries(TRIGGERS).forEach(([name, i]) => reportAxis(name, pad.buttons[i]?.value));
    }
}
