import type { WaitEnvironment } from "../../platform/hooks";
import type { LiveObject } from "../../platform/live-object";
import { readinessOfRevision, STALE_ANNOTATION, staleSighting } from "../../platform/readiness";
import { revisionAnnotation } from "../../platform/stack-description";
import { tenantAccess } from "../cluster/access";
import { Kubectl } from "../cluster/kubectl";
import { listTenantObjects, resourceOf } from "../cluster/tenant-objects";
import { reportFailure } from "../failure";
import { currentStack } from "./hook";
import { waitUntilReady } from "./progress";

/** The platform normally takes a spec up at once, so a healthy deploy writes no note. */
const NOTE_STALE_AFTER_SECONDS = 10;

async function wait(environment: WaitEnvironment): Promise<void> {
  const stack = currentStack();
  const { DEVSPACE_OBJECT: only, DEVSPACE_BASELINE: baseline } = environment;
  const timeoutSeconds = Number(environment.DEVSPACE_TIMEOUT_SECONDS);
  const objects = stack.objects.filter(({ key, waitForReady }) => (only ? key === only : waitForReady));
  const computed = JSON.parse(environment.DEVSPACE_REVISIONS) as Record<string, string>;
  const revisions = new Map(objects.map(({ key, revision }) => [key, revision ?? computed[key] ?? ""]));
  const kubectl = new Kubectl(tenantAccess(stack, environment.DEVSPACE_CA_DATA));
  const noteStaleFrom = Date.now() + Math.min(NOTE_STALE_AFTER_SECONDS, timeoutSeconds) * 1000;

  await waitUntilReady([...revisions.keys()], timeoutSeconds, async () => {
    const live = await listTenantObjects(
      kubectl,
      stack.tenant,
      objects.map(({ kind }) => kind),
    );
    if (Date.now() >= noteStaleFrom) {
      for (const [key, revision] of revisions) await noteIfStale(kubectl, live.get(key), revision, baseline);
    }
    return (key) => readinessOfRevision(live.get(key), revisions.get(key) ?? "", baseline);
  });
}

async function noteIfStale(
  kubectl: Kubectl,
  object: LiveObject | undefined,
  revision: string,
  baseline: string,
): Promise<void> {
  const annotations = object?.metadata.annotations ?? {};
  // The API patches its cached copy, so a write before that shows our revision could undo the deploy.
  if (!object || annotations[revisionAnnotation(revision)] === undefined) return;
  const sighting = staleSighting(object, baseline);
  if (sighting === undefined || sighting === annotations[STALE_ANNOTATION]) return;
  const { name, namespace = "" } = object.metadata;
  await kubectl.text([
    "annotate",
    resourceOf(object.kind),
    name,
    `--namespace=${namespace}`,
    "--overwrite",
    "--",
    `${STALE_ANNOTATION}=${sighting}`,
  ]);
}

wait(process.env as unknown as WaitEnvironment).catch(reportFailure);
