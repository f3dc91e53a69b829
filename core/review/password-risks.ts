import { type Fields, type Path, valueAt } from "../basics/values";
import { listOf } from "../basics/wording";
import type { BindingDescription } from "../contract/bindings";
import type { Kind } from "../platform/kind";
import { keysOf } from "../platform/kinds/common/edits";
import { sourceOf } from "../platform/outputs/binding";
import { instanceOf } from "../platform/outputs/outputs";
import { ifKnown, unlessMalformed } from "../platform/spec";
import type { StackFacts } from "../terraform/subject";
import { UNKNOWN } from "../terraform/template";
import type { ObjectRisk } from "./report";

/** One object's specs, in which different secrets are different text. `after` has `UNKNOWN` where the plan has. */
export interface SpecEdit {
  readonly kind: Kind;
  readonly name: string;
  readonly before: Fields;
  readonly after: Fields;
}

/** A risk for each login whose password an edit changes, with the app's bindings that then hold a dead one. */
export function findPasswordRisks(object: string, edit: SpecEdit, stack: StackFacts): ObjectRisk[] {
  const { kind, name, before, after } = edit;
  const secretFor = (spec: Fields, user?: string): ReturnType<typeof sourceOf> =>
    unlessMalformed(() => ifKnown(() => sourceOf(kind, instanceOf(kind, name, spec, stack.platform), { user })));
  const findBindings = (user?: string): BindingDescription[] => {
    const secret = secretFor(after, user);
    const keys = secret?.keyedByUser ? [user] : ["password", "uri"];
    return (stack.bindings ?? []).filter((binding) =>
      binding.service === undefined
        ? keys.some((key) => binding.name === `${secret?.name ?? ""}/${key ?? ""}`)
        : binding.service === object && binding.user === user,
    );
  };

  // A password that leaves the code stays in force.
  const ofUsers = keysOf(before.users).flatMap((user) => {
    const path: Path = ["users", user, "password"];
    const [old, password] = [valueAt(before, path), valueAt(after, path)];
    if (!password || password === old) return [];
    const what = password === UNKNOWN ? "the password may change" : "the password changes";
    return [describe(object, `spec.users.${user}.password`, what, findBindings(user))];
  });
  // The kind's own risk says that its built-in account gets a password, but knows of no binding.
  const ofAccount = !secretFor(before) && secretFor(after) ? findBindings() : [];
  return [
    ...ofUsers,
    ...(ofAccount.length > 0 ? [describe(object, "spec", "a password is generated", ofAccount)] : []),
  ];
}

function describe(object: string, path: string, what: string, bindings: readonly BindingDescription[]): ObjectRisk {
  const risk = { risk: "disrupts", object, path, refused: false } as const;
  if (bindings.length === 0)
    return { ...risk, message: `${what}, so clients cannot sign in until they have the new one` };
  const named = listOf(
    bindings.map(({ stack, name }) => `${name} of ${stack}`),
    "and",
  );
  const stacks = listOf([...new Set(bindings.map(({ stack }) => stack))], "and");
  const message = `${what}, which breaks the ${bindings.length > 1 ? "bindings" : "binding"} ${named}; review and deploy ${stacks} together with this stack`;
  return { ...risk, message, bindings: bindings.map(({ stack, name }) => ({ stack, name })) };
}
