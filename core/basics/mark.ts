type Class = { readonly prototype: object };

/**
 * Makes `instanceof` accept the instances of this class from any installed copy of the package, since a team's construct
 * library may bring its own. Call it in the class's static block. `name` must stay the same in every release.
 */
export function mark(type: Class, name: string): void {
  const symbol = Symbol.for(`cdktf-devspace.${name}`);
  Object.defineProperty(type.prototype, symbol, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: Class, candidate: unknown): boolean {
      if (typeof candidate !== "object" || candidate === null) return false;
      // A subclass inherits this method, and unless it has a mark of its own it is recognised as usual.
      return this === type ? symbol in candidate : Object.prototype.isPrototypeOf.call(this.prototype, candidate);
    },
  });
}
