/**
 * Copies to `borrower` the getters and methods that a class adds to `base`. This gives a reference the outputs of its
 * kind, without declaring them twice.
 */
export function borrowMembers(borrower: object, prototype: object, base: object): void {
  for (let level = prototype; isBelow(base, level); level = Object.getPrototypeOf(level) as object) {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      if (!(name in base) && !(name in borrower)) Object.defineProperty(borrower, name, member);
    }
  }
}

function isBelow(base: object, prototype: object): boolean {
  return Object.prototype.isPrototypeOf.call(base, prototype);
}
