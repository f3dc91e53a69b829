import { bodyJson } from "../../platform/body-json";
import { findKind } from "../../platform/catalogue";
import type { PreflightQuery, WaitEnvironment } from "../../platform/hooks";
import { contentFields, tokensInContentKeys } from "../../platform/protection";
import { BOOKKEEPING } from "../../platform/stack-description";
import { type Fields, isFields, mapValues } from "../../platform/values";
import type { ManagedObject } from "../objects/managed-object";
import type { DevSpaceStack } from "../stack/stack";
import { jsonTemplate } from "../terraform/body";
import { Computed, Expression } from "../terraform/expression";
import { hookCommand } from "../terraform/hook";
import { interpolated } from "../terraform/text";
import type { WaitPlan } from "../stack/wait";

const PREFLIGHT = `data.external.${BOOKKEEPING.preflight}`;

/** The plan-time look at the live objects. It refuses a plan that would destroy protected contents. */
export function preflightBlocks(stack: DevSpaceStack): Fields {
  const contents = stack.objects.flatMap((object) => contentsEntry(object) ?? []);
  const query: PreflightQuery = {
    caData: stack.tenantConnection.caData,
    hasToken: stack.tenantConnection.hasToken,
    contents: `{${contents.join(",")}}`,
  };
  const postcondition = {
    condition: interpolated('self.result.refusal == ""'),
    error_message: interpolated("self.result.refusal"),
  };
  const block = { program: hookCommand("preflight"), query, lifecycle: { postcondition: [postcondition] } };
  return { data: { external: { [BOOKKEEPING.preflight]: block } } };
}

/** Every object waits for the preflight, so it takes only the tokens that it needs: any other might be of an object. */
function contentsEntry({ key, kind: kindName, isProtected, rendered, stack }: ManagedObject): string | undefined {
  const kind = findKind(kindName);
  const { spec } = rendered.manifest;
  if (!isProtected || !kind?.contents || !isFields(spec)) return undefined;
  const fields = contentFields(kind, spec);
  const unset = mapValues(kind.contents, () => null);
  const json = bodyJson({ ...unset, ...fields }, (token) =>
    token instanceof Computed && tokensInContentKeys(kind, fields, stack.platform).includes(token)
      ? token.template
      : '""',
  );
  return `${bodyJson(key)}:${json}`;
}

/** A wait for all the stack's objects, or for `only` one that others depend on. */
export function tenantWait(stack: DevSpaceStack, only?: ManagedObject): WaitPlan {
  const objects = only ? [only] : stack.objects.filter((object) => object.waitForReady);
  const revisions = objects.flatMap(({ key, rendered: { body } }): [string, Expression][] =>
    // Terraform hides a provisioner's output if its environment is sensitive. It never prints the environment itself.
    typeof body.revision === "string"
      ? []
      : [[key, new Expression(`nonsensitive(sensitive(${body.revision.expression}))`, false)]],
  );
  const environment: WaitEnvironment = {
    DEVSPACE_CA_DATA: stack.tenantConnection.caData,
    DEVSPACE_BASELINE: interpolated(`${PREFLIGHT}.result.baseline`),
    DEVSPACE_OBJECT: only?.key ?? "",
    DEVSPACE_REVISIONS: jsonTemplate(Object.fromEntries(revisions)),
    DEVSPACE_TIMEOUT_SECONDS: String(stack.readyTimeoutSeconds),
  };
  return { objects, hook: "wait", environment };
}
