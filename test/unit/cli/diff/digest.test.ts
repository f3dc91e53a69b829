import { resource } from "@cdktf/provider-null";
import { digestReview } from "../../../../cli/lib/review/digest";
import { Postgres, Secret, type TenantStack, type TenantStackProps, VirtualMachine } from "../../../../constructs";
import { digestOf } from "../../../../core/review/digest";
import { review } from "../../../../core/review/review";
import { digestOfFirstDeploy } from "../../../support/digests";
import { newStack } from "../../../support/synth";
import { edit, live, STACK } from "../../core/review/subjects";

/** The digest of a first deploy, each time synthesized into another folder. */
function digestOfCode(
  define: (stack: TenantStack) => unknown,
  { secret = "hunter2", props = {} as Partial<TenantStackProps>, ...options }: any = {},
) {
  const stack = newStack(props);
  define(stack);
  return digestOfFirstDeploy(stack, { a: secret, b: secret }, options);
}

const database = (variable: string) => (stack: TenantStack) =>
  new Postgres(stack, "db", { version: "v17", users: { app: { password: Secret.variable(variable) } } });
const machine = (command: string) => (stack: TenantStack) =>
  new VirtualMachine(stack, "vm", {
    cloudInit: `#cloud-config\npassword: ${Secret.variable("a")}\nruncmd: [${command}]\n`,
  });
const job = (command: string) => (stack: TenantStack) =>
  new resource.Resource(stack, "job", { provisioners: [{ type: "local-exec", command }] });

test("a secret's value enters the digest, which nobody can compute without the key", () => {
  for (const define of [database("a"), machine("ls")]) {
    const options = [
      { secret: "first" },
      { secret: "second" },
      { secret: "first", key: "another" },
      { secret: "first" },
    ];
    const digests = options.map((option) => digestOfCode(define, option));
    expect(digests.map((digest) => digests.indexOf(digest))).toEqual([0, 1, 2, 0]);
  }
  const planned = (token: string) => ({
    after: { triggers: { token } },
    after_sensitive: { triggers: { token: true } },
  });
  expect(digestOfCode(job("ls"), { planned: planned("first") })).not.toBe(
    digestOfCode(job("ls"), { planned: planned("second") }),
  );
});

test("it covers the code that a review masks or only names", () => {
  const digests = [
    ...[database("a"), database("b"), machine("ls"), machine("reboot"), job("ls"), job("reboot")].map((define) =>
      digestOfCode(define),
    ),
    digestOfCode(database("a"), { props: { tenant: "tenant-other" } }),
    ...["1", "2"].map((run) => digestOfCode(job("ls"), { planned: { after: { triggers: { run } } } })),
  ];
  expect(new Set(digests).size).toBe(digests.length);
});

test("a path inside the project counts as the same in any checkout", () => {
  const digestIn = (checkout: string) => {
    const cwd = jest.spyOn(process, "cwd").mockReturnValue(checkout);
    const stack: any = {
      config: { resource: { null_resource: { job: { command: `${checkout}/seed.sh` } } } },
      description: { objects: [] },
    };
    const report = review(STACK, [], { resources: [{ address: "null_resource.job", action: "create" }] });
    const digest = digestReview(report, { stack, plan: {}, subjects: [] }, "key");
    cwd.mockRestore();
    return digest;
  };
  expect(digestIn("/home/ann/shop")).toBe(digestIn("/builds/42"));
  expect(digestIn("C:\\Users\\ann\\shop")).toBe(digestIn("/builds/42"));
});

describe("of a change to a live object", () => {
  const [deployed, desired] = [{ size: "10Gi" }, { size: "20Gi" }];
  const subject = edit("Postgres", deployed, desired);
  const digestWith = (spec: object, surroundings = {}) =>
    digestOf(review(STACK, [{ ...subject, live: live(subject.before, spec) }], surroundings), {}, "key");

  test("it changes with any edit of that object, also one that the deploy keeps", () => {
    const digests = [deployed, { size: "15Gi" }, { ...deployed, replicas: 5 }].map((spec) => digestWith(spec));
    expect(new Set(digests).size).toBe(3);
  });

  test("it is the same for a reader who can see the quota and one who cannot", () => {
    const quota = { spec: { hard: { "requests.storage": "1Gi" } }, status: { used: { "requests.storage": "1Gi" } } };
    expect(review(STACK, [subject], { quota }).warnings).not.toEqual([]);
    expect(digestWith(deployed, { quota })).toBe(digestWith(deployed));
  });
});
