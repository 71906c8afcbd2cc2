// Where texts come from, and where edits are kept. The address names a sample, or holds a shared
// text; each has a draft of its own, so opening one never replaces the edits to another.

const FIRST_SAMPLE = "rings";

// Identifies a text: "sample=rings", or "code=...".
export function placeInAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const key = given.has("code") ? "code" : "sample";
    return new URLSearchParams({[key]: given.get(key) ?? FIRST_SAMPLE}).toString();
}

// A sample's name, or null for a shared text.
export const sampleAt = place => new URLSearchParams(place).get("sample");

// It is in the fragment, which a browser does not send to the host.
export const linkTo = text => new URL(`#${new URLSearchParams({code: text})}`, location.href).href;

export async function originalAt(place) {
    const sample = sampleAt(place);
    if (sample === null) return new URLSearchParams(place).get("code");
    const response = await fetch(
        new URL(`samples/${encodeURIComponent(sample)}.hlsl`, import.meta.url),
    );
    if (!response.ok) throw new Error(`There is no sample named "${sample}".`);
    return response.text();
}

const keyOf = place => `southpaw playground ${place}`;

// Those that the browser refused to store.
const unstored = new Map();

export function draftAt(place) {
    try {
        return unstored.get(place) ?? localStorage.getItem(keyOf(place));
    } catch {
        return null;
    }
}

export function keepDraft(place, text) {
    try {
        localStorage.setItem(keyOf(place), text);
        unstored.delete(place);
    } catch {
        unstored.set(place, text);
    }
}

// Whether closing the page would lose an edit.
export const hasUnstoredDrafts = () => unstored.size > 0;
