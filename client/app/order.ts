import type { AppStack } from "./synthesized";

/** Sorts stacks so that each follows its dependencies, and otherwise keeps their order. */
export function inDependencyOrder(stacks: readonly AppStack[]): AppStack[] {
  const ordered = new Set<AppStack>();
  const add = (stack: AppStack): void => {
    if (ordered.has(stack)) return;
    stacks.filter(({ description }) => stack.dependencies.includes(description.name)).forEach(add);
    ordered.add(stack);
  };
  stacks.forEach(add);
  return [...ordered];
}
