import { workloadReadiness } from "../../../../core/workload/readiness";

const API_VERSIONS: Record<string, string> = {
  ...{ ConfigMap: "v1", Pod: "v1", Job: "batch/v1", Widget: "example.com/v1" },
  ...{ CustomResourceDefinition: "apiextensions.k8s.io/v1", APIService: "apiregistration.k8s.io/v1" },
};

const is = (type: string, status: string, rest = {}) => ({
  conditions: [{ type, status, message: "because", ...rest }],
});
const two = { replicas: 2 };
const rolledOut = { observedGeneration: 2, replicas: 2, updatedReplicas: 2, availableReplicas: 2, readyReplicas: 2 };
const daemons = { observedGeneration: 2, desiredNumberScheduled: 3, updatedNumberScheduled: 3, numberAvailable: 3 };
const STALE = "its controller has not taken up the new spec";

test.each<[string, object, object | undefined, string]>([
  ["ConfigMap", {}, undefined, ""],
  ["Deployment", two, rolledOut, ""],
  ["Deployment", { replicas: 0 }, { observedGeneration: 2 }, ""],
  ["Deployment", two, { ...rolledOut, observedGeneration: 1 }, STALE],
  ["Deployment", two, { ...rolledOut, replicas: 3 }, "1 of the old pods still run"],
  ["Deployment", two, { ...rolledOut, availableReplicas: 1 }, "1 of 2 pods are available"],
  ["Deployment", {}, { observedGeneration: 2, ...is("ReplicaFailure", "True") }, "0 of 1 pods are updated: because"],
  ["Deployment", { paused: true }, { observedGeneration: 2 }, ""],
  ["StatefulSet", two, { ...rolledOut, updatedReplicas: 1 }, "1 of 2 pods are updated"],
  [
    "StatefulSet",
    { ...two, updateStrategy: { rollingUpdate: { partition: 1 } } },
    { ...rolledOut, updatedReplicas: 1 },
    "",
  ],
  ["StatefulSet", { ...two, updateStrategy: { type: "OnDelete" } }, { ...rolledOut, updatedReplicas: 0 }, ""],
  ["DaemonSet", {}, daemons, ""],
  ["DaemonSet", {}, { ...daemons, numberAvailable: 2 }, "2 of 3 pods are available"],
  ["Job", {}, {}, "the job has not completed"],
  ["Job", {}, is("Failed", "True"), "the job failed: because"],
  ["Job", {}, is("Complete", "True"), ""],
  ["Pod", {}, { phase: "Succeeded", ...is("Ready", "False") }, ""],
  ["APIService", {}, is("Available", "False"), "because"],
  ["CustomResourceDefinition", {}, { conditions: null }, "it is not Established yet"],
  ["CustomResourceDefinition", {}, is("NamesAccepted", "False"), "because"],
  ["CustomResourceDefinition", {}, is("Established", "True"), ""],
  ["Widget", {}, undefined, ""],
  ["Widget", {}, { conditions: { ready: false } }, ""],
  ["Widget", {}, is("Ready", "False"), "because"],
  ["Widget", {}, is("Ready", "True", { observedGeneration: 1 }), STALE],
  ["Widget", {}, is("Ready", "True"), ""],
])("a %s with %j and %j lacks %j", (kind, spec, status, message) => {
  const object: any = {
    apiVersion: API_VERSIONS[kind] ?? "apps/v1",
    kind,
    metadata: { name: "a", generation: 2 },
    spec,
    status,
  };
  expect(workloadReadiness(object)).toEqual({ ready: message === "", message });
});
