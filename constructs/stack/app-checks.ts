import { DEVSPACE } from "../../core/platform/devspace";
import { quote } from "../../core/basics/wording";
import type { Finding } from "../findings";
import type { DeclaredStack } from "./declared";

/** Finds a state or object that two constructs would both manage. Each would undo the other's deploys, or delete it. */
export function appFindings(stacks: readonly DeclaredStack[]): Finding[] {
  const states = clashes(stacks, ({ state }) => [state.endpoint?.replace(/\/$/, ""), state.bucket, state.key]);
  const objects = clashes(
    stacks.flatMap((stack) => stack.objects),
    ({ stack, key }) => [destinationOf(stack), key],
  );
  return [
    ...states.map(([first, stack]) => ({
      source: stack,
      place: "state.key",
      message: `${quote(stack.home.state.key ?? stack.state.key)} is also the key of ${first.node.path}, so each would destroy the other's objects; give each stack its own key`,
    })),
    ...objects.map(([first, object]) => ({
      source: object,
      place: "name",
      message: `${object.key} is also declared by ${first.node.path}; remove one of them, or give it another name`,
    })),
  ];
}

/** The app's other stacks in the same tenant or cluster, between which an object can move. */
export function neighboursOf(stack: DeclaredStack): DeclaredStack[] {
  return stack.siblings.filter((other) => other !== stack && destinationOf(other) === destinationOf(stack));
}

/** The tenant stacks of the app that are in the same tenant as this stack. */
export function tenantStacksOf(stack: DeclaredStack): DeclaredStack[] {
  return stack.siblings.filter((other) => other.clusterName === undefined && isInSameTenant(other, stack));
}

/** Whether two stacks are in one tenant, whichever of its clusters they deploy to. */
export function isInSameTenant(a: DeclaredStack, b: DeclaredStack): boolean {
  const tenantOf = ({ home, tenant }: DeclaredStack): string => destinationOf({ home, tenant, clusterName: undefined });
  return tenantOf(a) === tenantOf(b);
}

type Placed = Pick<DeclaredStack, "home" | "tenant" | "clusterName">;

/**
 * Where a stack's objects are. A kubeconfig counts as the default cloud: a false alarm costs less than a missed clash.
 */
function destinationOf({ home: { connection }, tenant, clusterName }: Placed): string {
  const server = connection.options.type === "oidc" ? connection.options.server : undefined;
  return [server ?? DEVSPACE.server, tenant, clusterName].join(" ");
}

/** The pairs of items with the same identity, each as the first such item and a later item. */
function clashes<T>(items: readonly T[], identityOf: (item: T) => (string | undefined)[]): [T, T][] {
  const firsts = new Map<string, T>();
  return items.flatMap((item): [T, T][] => {
    const identity = identityOf(item).join("\n");
    const first = firsts.get(identity);
    if (first === undefined) firsts.set(identity, item);
    return first === undefined ? [] : [[first, item]];
  });
}
