// A click on a column's title sorts its table: by the cells' data-key if they are figures, and
// otherwise by their text. Empty cells go last either way.
"use strict";

function sortBy(title) {
    const body = title.closest("table").tBodies[0];
    const sign = title.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const order = (first, second) => {
        const [a, b] = [first.cells[title.cellIndex], second.cells[title.cellIndex]];
        if (!a.textContent || !b.textContent)
            return !a.textContent - !b.textContent;
        if (title.classList.contains("figure"))
            return sign * (a.dataset.key - b.dataset.key);
        return sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    };

    for (const other of title.parentNode.cells)
        other.removeAttribute("aria-sort");
    title.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(...[...body.rows].sort(order));
}

for (const title of document.querySelectorAll("th")) {
    const button = document.createElement("button");
    button.append(...title.childNodes);
    title.append(button);
    title.addEventListener("click", () => sortBy(title));
}
