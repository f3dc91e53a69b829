import type { LiveObject } from "../../platform/live-object";
import { CRD } from "../../platform/workload/built-in-kinds";
import type { ClusterQuery, ClusterResult } from "../../platform/workload/hooks";
import { workloadKey } from "../../platform/workload/identity";
import { type Declared, type Observed, refusalsOf } from "../../platform/workload/refusals";
import { canChangeVersion } from "../../platform/workload/versions";
import { Discovery } from "../cluster/discovery";
import type { Kubectl } from "../cluster/kubectl";
import { reachCluster } from "../cluster/reach-cluster";
import { readClusterObjects } from "../cluster/stack-objects";
import { printable } from "../terminal";
import { answerQuery, currentSynthesizedStack, requireTokenInEnvironment } from "./hook";
import { declaredIn } from "./workload-stack";

/** Tells the provider where the cluster is, and compares the stack with what is live there. */
async function preflight(query: ClusterQuery): Promise<ClusterResult> {
  requireTokenInEnvironment(query.hasToken);
  const declared = declaredIn(currentSynthesizedStack());
  const { admin, kubectl } = await reachCluster(declared.stack, query.caData, Number(query.timeoutSeconds));
  const refusals = refusalsOf(declared, await observe(kubectl, declared));
  // Terraform does not wrap an indented line, so these can be copied.
  const lines = [`This change cannot be made in the cluster ${declared.stack.cluster ?? ""}:`, ...refusals];
  return {
    server: admin.cluster.server,
    caData: admin.cluster["certificate-authority-data"],
    refusal: refusals.length > 0 ? printable(lines.join("\n  ")) : "",
  };
}

async function observe(kubectl: Kubectl, { stack }: Declared): Promise<Observed> {
  const discovery = new Discovery(kubectl);
  const versioned = stack.objects.filter(canChangeVersion);
  const definitions = stack.objects.filter(({ key }) => key.startsWith(`${CRD}/`));
  const [live, served, namespaces] = await Promise.all([
    readClusterObjects(kubectl, [...versioned, ...definitions], discovery),
    Promise.all(versioned.map(async (object) => [object.key, await discovery.nearest(object)] as const)),
    namesAt(kubectl, "/api/v1/namespaces"),
  ]);
  const claims = await Promise.all(
    namespaces
      .filter((namespace) => stack.allowDestroy.includes(`Namespace/${namespace}`))
      .map(async (namespace) => {
        const names = await namesAt(kubectl, `/api/v1/namespaces/${namespace}/persistentvolumeclaims`);
        return names.map((name) => workloadKey({ apiVersion: "v1", kind: "PersistentVolumeClaim", namespace, name }));
      }),
  );
  return { live, served: new Map(served), namespaces: new Set(namespaces), doomedClaims: claims.flat() };
}

async function namesAt(kubectl: Kubectl, path: string): Promise<string[]> {
  const { items } = await kubectl.json<{ items: LiveObject[] }>(["get", `--raw=${path}`]);
  return items.map(({ metadata }) => metadata.name);
}

answerQuery(preflight);
