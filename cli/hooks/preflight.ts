import { parseBodyJson } from "../../platform/body-json";
import type { PreflightQuery, PreflightResult } from "../../platform/hooks";
import type { LiveObject } from "../../platform/live-object";
import { baselineOf } from "../../platform/readiness";
import { revisionAnnotation, type StackDescription } from "../../platform/stack-description";
import { canonicalJson, childOf, type Fields } from "../../platform/values";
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
  const declared = stack.objects.flatMap(({ key }) => live.get(key) ?? []);
  const contents = parseBodyJson(query.contents) as Record<string, Fields>;

  // Every plan waits for this, and most change no contents. Those do not load the model of the kinds.
  const isAdopting = declared.some(isBeingAdopted);
  const isEdited = Object.entries(contents).some(([key, fields]) => differs(live.get(key), fields));
  const refusal = isAdopting || isEdited ? await refusalOf(stack, live, contents, isAdopting) : "";
  return { refusal, baseline: baselineOf(declared) };
}

function differs(object: LiveObject | undefined, fields: Fields): boolean {
  if (!object) return false;
  return Object.entries(fields).some(
    ([field, value]) => canonicalJson(value) !== canonicalJson(childOf(object.spec, field)),
  );
}

function isBeingAdopted({ metadata: { annotations = {} } }: LiveObject): boolean {
  return !Object.keys(annotations).some((key) => key.startsWith(revisionAnnotation("")));
}

async function refusalOf(
  stack: StackDescription,
  live: Map<string, LiveObject>,
  contents: Record<string, Fields>,
  isAdopting: boolean,
): Promise<string> {
  const { lostContentLines, strayLines } = await import("./preflight-refusals.js");
  return printable([...lostContentLines(stack, live, contents), ...(isAdopting ? await strayLines() : [])].join("\n"));
}

answerQuery(preflight);
