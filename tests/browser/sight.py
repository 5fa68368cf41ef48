"""Measures what is out of sight: off the screen, cut off by a box that scrolls, or under the dock."""

_HIDDEN = """async (selector) => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    const dock = document.querySelector(".dock");
    const within = (a, b) =>
        a.top >= b.top - 1 && a.bottom <= b.bottom + 1 && a.left >= b.left - 1 && a.right <= b.right + 1;
    const overlap = (a, b) =>
        a.bottom > b.top + 1 && a.top < b.bottom - 1 && a.right > b.left + 1 && a.left < b.right - 1;
    const fault = (element) => {
        const box = element.getBoundingClientRect();
        if (!box.width || !box.height) return "not shown";
        if (!dock.contains(element) && overlap(box, dock.getBoundingClientRect())) return "under the dock";
        if (!within(box, new DOMRect(0, 0, innerWidth, innerHeight))) return "off the screen";
        for (let outer = element.parentElement; outer; outer = outer.parentElement)
            if (getComputedStyle(outer).overflowY !== "visible" && !within(box, outer.getBoundingClientRect()))
                return "cut off";
        const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return !dock.contains(element) && dock.contains(onTop) && "under the dock's label";
    };
    const found = [...document.querySelectorAll(selector)];
    const faults = found.filter(fault).map((element) => `${element.className || element.tagName}: ${fault(element)}`);
    return found.length ? [...new Set(faults)] : [`${selector}: missing`];
}"""


def hidden(page, *selectors):
    """Says which of these elements cannot be seen whole, and why. A selector that finds nothing is a fault too."""
    return [fault for selector in selectors for fault in page.evaluate(_HIDDEN, selector)]
