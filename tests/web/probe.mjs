// Talks to probe.c.
import {until, withPage} from "./harness.mjs";

export const probeFolder = process.env.SOUTHPAW_PROBE;

export function withProbe(options, play) {
    const all = {folder: probeFolder, width: 200, height: 100, ...options};
    return withPage(`./${options.query ?? ""}`, all, async page => {
        await page.frames();
        await play(page);
    });
}

export function order(page, command) {
    page.lines.length = 0;
    return page.evaluate(text => Module.page.FS.writeFile("/command", text), command);
}

// Returns the lines that the command printed, and lastly "done well" or its error.
export async function tell(page, command) {
    await order(page, command);
    await page.waitForLine(/^done /);
    return page.lines.filter(line => !/^(0|usage) /.test(line));
}

// The events that an action causes, and that match a pattern.
export async function eventsOf(page, pattern, action) {
    await page.frames(2);
    page.lines.length = 0;
    await action();
    await page.frames(3);
    return page.lines.filter(line => line.startsWith("0 ")).map(line => line.slice(2))
        .filter(line => pattern.test(line));
}

export function untilDescribed(page, pattern) {
    return until(async () => pattern.test((await tell(page, "describe"))[0]), () => page.lines);
}

// What the page says once its program is over.
export function ending(page) {
    return page.waitFor(() => document.querySelector("#message").innerText && {
        message: document.querySelector("#message").innerText,
        details: document.querySelector("#details").textContent,
        shown: document.querySelector("#message").checkVisibility(),
    });
}
