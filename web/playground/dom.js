// Every text reaches the page through here or through textContent, so none is ever read as HTML.
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

export const byId = id => document.getElementById(id);
