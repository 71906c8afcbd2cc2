// The mouse, its capture, and fingers.

const BUTTONS = ["left", "right", "middle", "back", "forward"]; // By bit of MouseEvent.buttons.
const NOTCH = [100, 3, 1]; // By WheelEvent.deltaMode: in pixels, lines and pages.
const NOTCHES_A_DOUBLING = 4; // Of the distance between two fingers.
const MAX_FINGERS = 10;

const direction = down => down ? "down" : "up";

export class Pointer {
    #owner;
    #canvas;
    #captured = false; // As the program wants it. The browser locks the pointer only after a click.
    #byTouch = matchMedia("(pointer: coarse)").matches; // As the user last pointed.
    #buttons = 0;
    #fingers = []; // {id, x, y} by number, with holes.
    #leader = null; // The finger that works the mouse.

    constructor(owner) {
        this.#owner = owner;
        this.#canvas = owner.canvas;
        for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
            owner.listen(this.#canvas, type, event => {
                this.#byTouch = event.pointerType === "touch";
                if (this.#byTouch) {
                    this.#touch(event);
                } else {
                    this.#mouse(event);
                }
                this.#review();
            });
        }
        owner.listen(this.#canvas, "mouseleave", () => owner.add("leave"));
        owner.listen(this.#canvas, "wheel", event => {
            const notch = NOTCH[event.deltaMode];
            owner.add(`wheel ${-event.deltaY / notch} ${event.deltaX / notch}`);
        });
        // These would take the focus, scroll, open a menu or go back a page.
        for (const type of ["mousedown", "mouseup", "wheel", "contextmenu", "touchend"]) {
            owner.listen(this.#canvas, type, event => event.cancelable && event.preventDefault());
        }
        owner.listen(this.#canvas, "pointerup", () => owner.keyboard.focus());
        owner.listen(document, "pointerlockchange", () => this.#review());
    }

    get #locked() {
        return document.pointerLockElement === this.#canvas;
    }

    setCaptured(on) {
        if (Boolean(on) !== this.#captured) {
            this.#captured = Boolean(on);
            this.#owner.add("leave");
            this.#lock();
            this.#review();
        }
    }

    // Under a lock, fingers have no positions either.
    get #wantsLock() {
        return this.#captured && !this.#byTouch;
    }

    #lock() {
        if (this.#wantsLock && !this.#locked) {
            this.#canvas.requestPointerLock?.()?.catch(() => {});
        }
    }

    // A lock may be granted after it has ceased to be wanted.
    #review() {
        if (this.#locked && !this.#wantsLock) {
            document.exitPointerLock();
        }
        document.getElementById("hint").hidden = !this.#wantsLock || this.#locked;
    }

    #position(event) {
        const {left, top, density} = this.#owner.placement();
        return {x: (event.clientX - left) * density, y: (event.clientY - top) * density};
    }

    #mouse(event) {
        if (event.type === "pointerdown" && !this.#locked) {
            this.#owner.keyboard.focus();
            this.#canvas.setPointerCapture(event.pointerId); // A drag may leave the page.
            this.#lock();
        }
        if (!this.#captured) {
            const {x, y} = this.#position(event);
            this.#owner.add(`pointer ${x} ${y}`);
        } else if (event.type === "pointermove" && (this.#locked || event.buttons)) {
            // Dragging stands in where the lock is refused, as it is in some frames.
            this.#owner.add(`mouse ${event.movementX} ${event.movementY}`);
        }
        // Only the first button to go down and the last to come up have events of their own.
        BUTTONS.forEach((name, bit) => {
            if ((event.buttons ^ this.#buttons) >> bit & 1) {
                this.#owner.add(`button ${name} ${direction(event.buttons >> bit & 1)}`);
            }
        });
        this.#buttons = event.buttons;
    }

    #touch(event) {
        const starts = event.type === "pointerdown";
        const stays = starts || event.type === "pointermove";
        const place = this.#position(event);
        const number = Array.from({length: MAX_FINGERS}, (_, i) => this.#fingers[i]?.id)
            .indexOf(starts ? undefined : event.pointerId);
        if (number < 0 || this.#locked) {
            return;
        }
        const finger = this.#fingers[number] ??= {id: event.pointerId, ...place};
        const others = this.#fingers.filter(other => other && other !== finger);
        this.#owner.add(`touch ${number} ${direction(stays)} ${place.x} ${place.y}`);
        if (starts && others.length === 0) {
            this.#leader = finger;
        }
        if (others.length === 1) {
            this.#pinch(others[0], finger, place);
        }
        if (finger === this.#leader) {
            this.#workMouse(place, starts, stays, others.length > 0);
        }
        this.#fingers[number] = stays ? Object.assign(finger, place) : undefined;
    }

    #pinch(other, from, to) {
        const distance = ({x, y}) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
        const notches = NOTCHES_A_DOUBLING * Math.log2(distance(to) / distance(from));
        if (notches) {
            this.#owner.add(`wheel ${notches}`);
        }
    }

    // After "leave", the pointer's next place is no motion: a finger that lands or pinches has none.
    #workMouse({x, y}, starts, stays, pinching) {
        if (!this.#captured) {
            if (starts || pinching) {
                this.#owner.add("leave");
            }
            this.#owner.add(`pointer ${x} ${y}`);
        } else if (!pinching) {
            const {density} = this.#owner.placement();
            const from = this.#leader;
            this.#owner.add(`mouse ${(x - from.x) / density} ${(y - from.y) / density}`);
        }
        if (starts || !stays) {
            this.#owner.add(`button left ${direction(starts)}`);
        }
    }
}
