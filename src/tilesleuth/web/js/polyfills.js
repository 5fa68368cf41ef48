// Built-ins that browsers from 2022 lack. The check of browser support allows whatever is filled in here.

/** @param {object} owner @param {string} name @param {(this: unknown[], ...parameters: any[]) => unknown} value */
function fill(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

fill(Array.prototype, "findLastIndex", function (test, self) {
  let index = this.length - 1;
  while (index >= 0 && !test.call(self, this[index], index, this)) index--;
  return index;
});

fill(Array.prototype, "findLast", function (test, self) {
  return this[this.findLastIndex(test, self)];
});

fill(Array.prototype, "toReversed", function () {
  return [...this].reverse();
});

fill(Array.prototype, "toSorted", function (compare) {
  return [...this].sort(compare);
});

fill(Array.prototype, "toSpliced", function (...change) {
  const copy = [...this];
  Reflect.apply(copy.splice, copy, change);
  return copy;
});

fill(Array.prototype, "with", function (index, value) {
  const whole = Math.trunc(index) || 0;
  const place = whole < 0 ? this.length + whole : whole;
  if (place < 0 || place >= this.length) throw new RangeError(`Invalid index: ${index}`);
  const copy = [...this];
  copy[place] = value;
  return copy;
});

fill(Map, "groupBy", (items, keyOf) => {
  const groups = new Map();
  [...items].forEach((item, index) => {
    const key = keyOf(item, index);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  });
  return groups;
});
