import { findKind } from "../../platform/catalogue";
import type { LiveObject } from "../../platform/live-object";
import { allowDestroyLine, lostContents } from "../../platform/protection";
import type { StackDescription } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import { straysInCurrentState } from "../terraform/strays";

// Terraform does not wrap an indented line, so what is to be copied is indented.

export function lostContentLines(
  stack: StackDescription,
  live: Map<string, LiveObject>,
  contents: Record<string, Fields>,
): string[] {
  const lost = Object.entries(contents)
    .flatMap(([key, fields]) => {
      const spec = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
      const object = live.get(key);
      const kind = object && findKind(object.kind);
      return kind ? lostContents(kind, object, spec, stack.platform) : [];
    })
    .filter((key) => !stack.allowDestroy.includes(key));
  if (lost.length === 0) return [];
  return [
    "This change would destroy protected data:",
    ...lost.map((key) => `  ${key}`),
    `To keep it, declare it in the code. To destroy it, give the stack ${stack.name}:`,
    `  ${allowDestroyLine([...stack.allowDestroy, ...lost])}`,
  ];
}

/** Whoever moves from HCL may keep its state, where an object's old address would delete it as the new one adopts it. */
export async function strayLines(): Promise<string[]> {
  const strays = await straysInCurrentState();
  if (strays.length === 0) return [];
  return [
    "The state has objects under addresses of other code, and this change would delete them:",
    ...strays.map(({ key }) => `  ${key}`),
    `Forget those addresses, in ${process.cwd()}:`,
    `  terraform state rm ${strays.map(({ address }) => `'${address}'`).join(" ")}`,
  ];
}
