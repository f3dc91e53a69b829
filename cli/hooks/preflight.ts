import { findKind } from "../../platform/catalogue";
import type { PreflightQuery, PreflightResult } from "../../platform/hooks";
import type { LiveObject } from "../../platform/live-object";
import { allowDestroyLine, lostContents } from "../../platform/protection";
import { baselineOf } from "../../platform/readiness";
import { revisionAnnotation, type StackDescription } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import { parseYaml } from "../../platform/yaml/parse";
import { tenantAccess } from "../cluster/access";
import { Kubectl } from "../cluster/kubectl";
import { listTenantObjects } from "../cluster/tenant-objects";
import { printable } from "../terminal";
import { straysInCurrentState } from "../terraform/strays";
import { answerQuery, currentStack, requireTokenInEnvironment } from "./hook";

/** Reads the live objects at plan time. Unlike the state, they include what a killed deploy or the dashboard added. */
async function preflight(query: PreflightQuery): Promise<PreflightResult> {
  requireTokenInEnvironment(query.hasToken);
  const stack = currentStack();
  const kubectl = new Kubectl(tenantAccess(stack, query.caData));
  const live = await listTenantObjects(
    kubectl,
    stack.tenant,
    stack.objects.map(({ kind }) => kind),
  );
  const declared = stack.objects.flatMap(({ key }) => live.get(key) ?? []);
  const contents = parseYaml(query.contents, "the query") as Record<string, Fields>;
  const refusal = [
    ...(stack.protect ? lostContentLines(stack, live, contents) : []),
    ...(declared.some(isBeingAdopted) ? await strayLines() : []),
  ];
  return { refusal: printable(refusal.join("\n")), baseline: baselineOf(declared) };
}

// Terraform does not wrap an indented line, so what is to be copied is indented.

function lostContentLines(
  stack: StackDescription,
  live: Map<string, LiveObject>,
  contents: Record<string, Fields>,
): string[] {
  const lost = Object.entries(contents)
    .flatMap(([key, spec]) => {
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

function isBeingAdopted({ metadata: { annotations = {} } }: LiveObject): boolean {
  return !Object.keys(annotations).some((key) => key.startsWith(revisionAnnotation("")));
}

/** Whoever moves from HCL may keep its state, where an object's old address would delete it as the new one adopts it. */
async function strayLines(): Promise<string[]> {
  const strays = await straysInCurrentState();
  if (strays.length === 0) return [];
  return [
    "The state has objects under addresses of other code, and this change would delete them:",
    ...strays.map(({ key }) => `  ${key}`),
    `Forget those addresses, in ${process.cwd()}:`,
    `  terraform state rm ${strays.map(({ address }) => `'${address}'`).join(" ")}`,
  ];
}

answerQuery(preflight);
