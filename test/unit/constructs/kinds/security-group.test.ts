import { manifestsOf, Postgres, Redis, SecurityGroup } from "../../../../constructs";
import { newStack, synthesized } from "../../../support/synth";

const application = (kind: string, name: string) => ({ apiGroup: "apps.cozystack.io", kind, name });

test("a SecurityGroup takes constructs and references for names, and does not wait for them", () => {
  const stack = newStack({ platform: "1.6" });
  const web = new SecurityGroup(stack, "web", { attachments: [{ kind: "VMInstance", name: "web" }] });
  new SecurityGroup(stack, "db-clients", {
    attachments: [new Postgres(stack, "db", { version: "v17" })],
    ingress: [{ fromSG: [web, "batch"], toPorts: [{ ports: [{ port: 5432, protocol: "TCP" }] }] }],
    egress: [{ toApp: [Redis.existing(stack, "cache")] }],
  });
  expect(manifestsOf(stack).find(({ metadata }) => metadata.name === "db-clients")).toMatchObject({
    apiVersion: "sdn.cozystack.io/v1alpha1",
    spec: {
      attachments: [application("Postgres", "db")],
      ingress: [{ fromSG: ["web", "batch"], toPorts: [{ ports: [{ port: "5432", protocol: "TCP" }] }] }],
      egress: [{ toApp: [application("Redis", "cache")] }],
    },
  });
  expect(synthesized(stack).resource.kubectl_manifest["securitygroup_db-clients"].depends_on).toBeUndefined();
});

test("a group cannot stand for an application, nor an application for a group", () => {
  const stack = newStack({ platform: "1.6" });
  const [group, cache] = [new SecurityGroup(stack, "web"), new Redis(stack, "cache")];
  expect(() => new SecurityGroup(stack, "a", { attachments: [group] })).toThrow("SecurityGroup/web");
  expect(() => new SecurityGroup(stack, "b", { ingress: [{ fromSG: [cache as any] }] })).toThrow("Redis/cache");
});
