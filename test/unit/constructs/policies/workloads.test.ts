import { TerraformVariable } from "cdktf";
import { Kafka, Manifests, Postgres, Secret, type WorkloadPolicy } from "../../../../constructs";
import { errorsOf, newStack, scratchFile } from "../../../support/synth";
import { configMap, deployment, job, manifest, namespace, newWorkloads } from "../../../support/workloads";

const noLatest: WorkloadPolicy = {
  id: "no-latest",
  checkObject: (o) => (JSON.stringify(o.manifest).includes(":latest") ? "uses latest" : undefined),
};
const pinned: WorkloadPolicy = {
  id: "pinned",
  checkObject: (o) => o.containers.find(({ image }) => image.endsWith(":latest"))?.image,
};

function stackWith(policy: WorkloadPolicy, objects: any[], files: string[] = []) {
  const stack = newWorkloads({ policies: [policy], labels: { team: "shop" } });
  return { stack, all: new Manifests(stack, "all", { namespace: "ops", objects, files }) };
}

test("a policy sees each object as it is sent, and the stack as a whole", () => {
  const { stack } = stackWith(
    {
      id: "see",
      checkObject: ({ kind, name, namespace, labels }) => [kind, name, namespace, labels.team].join(),
      checkStack: ({ objects }) => objects.map(({ key }) => key).join(),
    },
    [namespace("ops"), configMap("a")],
  );
  expect(errorsOf(stack).map((line) => line.split(" ")[3])).toEqual([
    ...["Namespace,ops,,shop", "ConfigMap,a,ops,shop", "Namespace/ops,ConfigMap/ops/a"],
  ]);
});

test("an exemption can name single objects, and a key that names none is an error", () => {
  const { stack, all } = stackWith(pinned, [deployment("a", "a:latest"), job("b", { image: "b:latest" })]);
  all.exempt("pinned", "for now", ["Deployment/ops/a", "Job/ops/c"]);
  expect(errorsOf(stack)).toEqual([
    '[apps/all] exempt: "Job/ops/c" is not the key of one of its objects; did you mean "Job/ops/b"?',
    '[apps/all/Job_ops_b] policy "pinned": b:latest (to accept this: exempt("pinned", reason, ["Job/ops/b"]))',
  ]);
});

test("a token fails only a policy that reads it, and JSON has a placeholder for a password", () => {
  const errors = (policy: WorkloadPolicy, name: string) => {
    const stack = newWorkloads({ policies: [policy] });
    const value = name === "HOST" ? new TerraformVariable(stack, "host", {}).stringValue : Secret.variable("pw");
    new Manifests(stack, "all", { namespace: "ops", objects: [job("a", { env: [{ name, value }] })] });
    stack.bind(Kafka.existing(stack.cluster.stack, "events"), { namespace: "ops", name: "events" });
    return errorsOf(stack);
  };
  expect(errors(noLatest, "HOST")).toEqual([
    expect.stringContaining("env[0].value of Job/ops/a is not known at synth"),
  ]);
  expect([errors(pinned, "HOST"), errors(noLatest, "DB_PASSWORD")]).toEqual([[], []]);
  const reading: WorkloadPolicy = {
    id: "long",
    checkObject: (o) => (o.containers[0] as any)?.env[0].value && undefined,
  };
  expect(errors(reading, "DB_PASSWORD")).toEqual([expect.stringContaining("cannot be checked")]);
});

test("a policy judges the secrets of a file, and cannot print them", () => {
  const secret = manifest("v1", "Secret", "a", { data: { password: btoa("hunter2:latest") } });
  const quoting: WorkloadPolicy = { id: "weak", checkObject: (o) => `has ${atob((o.manifest.data as any).password)}` };
  const { stack } = stackWith(quoting, [], [scratchFile("a.json", JSON.stringify(secret))]);
  expect(errorsOf(stack)).toEqual([expect.stringContaining('policy "weak": has (secret) (to accept')]);
});

test("a policy for the other type of stack fails, instead of passing everything", () => {
  const tenant = newStack({ policies: [{ id: "a", checkObject: (o: any) => o.containers?.[0]?.image }] });
  new Postgres(tenant, "db");
  expect(errorsOf(tenant)).toEqual([expect.stringContaining("only an object of a WorkloadStack has containers")]);
  const { stack } = stackWith({ id: "a", checkObject: (o: any) => o.isPublic && "is public" }, [configMap("a")]);
  expect(errorsOf(stack)).toEqual([expect.stringContaining("only an object of a TenantStack has isPublic")]);
});
