import { findKind } from "../../platform/catalogue";
import type { PreflightQuery, PreflightResult } from "../../platform/hooks";
import type { LiveObject } from "../../platform/live-object";
import { allowDestroyLine, lostContents } from "../../platform/protection";
import { baselineOf } from "../../platform/readiness";
import type { StackDescription } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import { parseYaml } from "../../platform/yaml/parse";
import { tenantAccess } from "../cluster/access";
import { Kubectl } from "../cluster/kubectl";
import { listTenantObjects } from "../cluster/tenant-objects";
import { printable } from "../terminal";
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
  return {
    refusal: stack.protect
      ? refusal(stack, live, parseYaml(query.contents, "the query") as Record<string, Fields>)
      : "",
    baseline: baselineOf(stack.objects.flatMap(({ key }) => live.get(key) ?? [])),
  };
}

function refusal(stack: StackDescription, live: Map<string, LiveObject>, contents: Record<string, Fields>): string {
  const lost = Object.entries(contents)
    .flatMap(([key, spec]) => {
      const object = live.get(key);
      const kind = object && findKind(object.kind);
      return kind ? lostContents(kind, object, spec, stack.platform) : [];
    })
    .filter((key) => !stack.allowDestroy.includes(key));
  if (lost.length === 0) return "";
  // Terraform does not wrap an indented line, so these can be copied.
  return printable(
    [
      "This change would destroy protected data:",
      ...lost.map((key) => `  ${key}`),
      `To keep it, declare it in the code. To destroy it, give the stack ${stack.name}:`,
      `  ${allowDestroyLine([...stack.allowDestroy, ...lost])}`,
    ].join("\n"),
  );
}

answerQuery(preflight);
