import type { RestorePlan } from "../../core/backups/restore-plan";
import { keyOf } from "../../core/backups/restore-request";
import { withoutEmpty } from "../../core/backups/restored";
import { type Fields, mapValues } from "../../core/basics/values";
import { propLine } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import { expression } from "../../core/import/syntax";
import type { BackedUp } from "../../core/platform/backups/choice";
import { findKind } from "../../core/platform/catalogue";

/** What a user does after a restore, with the commands and the code to paste. */
export function listNextSteps(stack: StackDescription, target: BackedUp, { copy, restored }: RestorePlan): string[] {
  const ending = restored && {
    databases: mapValues(restored.contents.databases, withoutEmpty),
    users: restored.contents.users,
    bootstrap: { enabled: false },
  };
  const key = keyOf(target);
  const reach = findKind(target.kind)?.client
    ? ["", "To reach it:", `  npx cdktf-devspace connect ${stack.name} ${key}`]
    : [];
  const isDeclared = stack.objects.some((object) => object.key === key);
  if (copy) {
    const props = writeProps({ ...copy, ...ending });
    const code = isDeclared
      ? props
      : [`new ${target.kind}(this, ${expression(target.name)}, {`, ...indent(props), "});"];
    return [
      ...reach,
      ...["", `To keep it, ${isDeclared ? "give it these props" : "add this to the stack"}:`, ...indent(code)],
      "Then give the stack this prop, and deploy:",
      `  ${propLine("adopt", [...stack.ownership.adopt, key])}`,
      ...["", "To remove it:", `  ${writeRemoval(stack, target)}`],
    ];
  }
  if (!ending) return [];
  return [
    ...reach,
    "",
    "Until you end the restore, deploys keep its data but apply no users or databases. To end it, give it these props,",
    "keep each password that your code sets, and deploy:",
    ...indent(writeProps(ending)),
  ];
}

export function writeRemoval({ tenant }: StackDescription, { kind, name }: BackedUp): string {
  return `kubectl delete ${findKind(kind)?.plural ?? kind}.apps.cozystack.io ${name} -n ${tenant}`;
}

function writeProps(props: Fields): string[] {
  return Object.entries(props).map(([prop, value]) => `${prop}: ${expression(value)},`);
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
