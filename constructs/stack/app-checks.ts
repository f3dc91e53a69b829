import { DEVSPACE } from "../../platform/devspace";
import { quote } from "../../platform/wording";
import type { Finding } from "../findings";
import type { DevSpaceStack } from "./stack";

/** Finds what two constructs would both manage: each would undo the other's deploys, and removing one would delete it. */
export function appFindings(stacks: readonly DevSpaceStack[]): Finding[] {
  const states = clashes(stacks, ({ state }) => [state.endpoint?.replace(/\/$/, ""), state.bucket, state.key]);
  const objects = clashes(
    stacks.flatMap((stack) => stack.objects),
    ({ stack, key }) => [placeOf(stack), key],
  );
  return [
    ...states.map(([first, stack]) => ({
      source: stack,
      place: "state.key",
      message: `${quote(stack.home.state.key ?? stack.state.key)} is also the key of ${first.node.path}, so each would destroy the other's objects; give each stack its own`,
    })),
    ...objects.map(([first, object]) => ({
      source: object,
      place: "name",
      message: `${object.key} is also declared by ${first.node.path}; remove one of them, or give it another name`,
    })),
  ];
}

/** Where a stack's objects are. A kubeconfig counts as the default cloud: a false alarm costs less than a missed one. */
export function placeOf({ home: { connection }, tenant, clusterName }: DevSpaceStack): string {
  const server = connection.options.type === "oidc" ? connection.options.server : undefined;
  return [server ?? DEVSPACE.server, tenant, clusterName].join(" ");
}

/** Each item whose identity an earlier one has, after that one. */
function clashes<T>(items: readonly T[], identityOf: (item: T) => (string | undefined)[]): [T, T][] {
  const firsts = new Map<string, T>();
  return items.flatMap((item): [T, T][] => {
    const identity = identityOf(item).join("\n");
    const first = firsts.get(identity);
    if (first === undefined) firsts.set(identity, item);
    return first === undefined ? [] : [[first, item]];
  });
}
