// What the pages use that Chrome lacks before 97, and Firefox before 104.

const methods = {
  at<Item>(this: Item[], index: number) {
    return this[index < 0 ? this.length + index : index];
  },
  findLastIndex<Item>(this: Item[], matches: (item: Item) => unknown) {
    let index = this.length - 1;
    while (index >= 0 && !matches(this[index] as Item)) index--;
    return index;
  },
  findLast<Item>(this: Item[], matches: (item: Item) => unknown) {
    return this[this.findLastIndex(matches)];
  },
};

for (const [name, value] of Object.entries(methods)) {
  if (!(name in Array.prototype))
    Object.defineProperty(Array.prototype, name, { value, writable: true, configurable: true });
}
