import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRESS_VARIABLE } from "../core/contract/guard-hooks";
import { SANDBOX_VARIABLE } from "../core/contract/sandbox-settings";
import { ADMIN_KUBECONFIG_FILE } from "../sandbox/environment";
import { largeStack } from "./large-stack";
import { expectIn, type Row, run } from "./measure";

export const SCALE_TENANTS = { small: "tenant-small", large: "tenant-large" };

const [SMALL, LARGE] = [1000, 10_000];

interface Cost {
  readonly s: number;
  readonly MiB: number;
}

/** What ten times the objects cost. The large stack takes minutes, so it runs once. */
export function scaleRows(): Row[] {
  process.env.TF_VAR_password = "not-a-real-password";
  authorizeWithoutScan();
  const [large, small] = [largeStack(LARGE, SCALE_TENANTS.large), largeStack(SMALL, SCALE_TENANTS.small)];
  // A machine's speed drifts in those minutes, so the small plan runs on both sides of the large one.
  const [before, largePlan, after] = [costOfPlan(small), costOfPlan(large), costOfPlan(small)];
  const smallPlan = { s: (before.s + after.s) / 2, MiB: (before.MiB + after.MiB) / 2 };
  return [
    ...rowsOf("plan", largePlan, smallPlan),
    ...rowsOf("wait", costOfWait(large, LARGE), costOfWait(small, SMALL)),
  ];
}

/**
 * The platform makes a RoleBinding for each object, and kube-apiserver scans them for each request, here on Terraform's
 * own cores. That is the API's cost, so a ClusterRoleBinding, which it reads first, takes it out of the ratio.
 */
function authorizeWithoutScan(): void {
  const kubeconfig = join(process.env[SANDBOX_VARIABLE] ?? "", ADMIN_KUBECONFIG_FILE);
  const binding = ["clusterrolebinding", "bench", "--clusterrole=cozy:tenant:admin", "--group=system:authenticated"];
  run("kubectl", [`--kubeconfig=${kubeconfig}`, "create", ...binding]);
}

function rowsOf(step: string, large: Cost, small: Cost): Row[] {
  return (["s", "MiB"] as const).map((unit) => ({
    work: `${unit === "s" ? "time" : "peak memory"} of a ${step}, ${LARGE.toLocaleString("en")} objects`,
    against: `${SMALL.toLocaleString("en")} objects`,
    ...{ ours: large[unit], theirs: small[unit], unit },
    ratioAtMost: 12,
  }));
}

function costOfPlan(directory: string): Cost {
  return timed(directory, ["plan", "-no-color", "-out=plan"], " 0 to change");
}

/** Applies the plan that `costOfPlan` has saved. */
function costOfWait(directory: string, count: number): Cost {
  const progress = join(directory, "progress.txt");
  process.env[PROGRESS_VARIABLE] = progress;
  const cost = timed(directory, ["apply", "-no-color", "plan"], "Apply complete");
  expectIn(readFileSync(progress, "utf8"), `Postgres/object-${count - 1} is ready`);
  return cost;
}

/** GNU time gives the memory of the largest process that Terraform starts, or of Terraform itself. */
function timed(cwd: string, args: readonly string[], expected: string): Cost {
  const file = join(cwd, "cost.txt");
  expectIn(run("time", ["--format=%e %M", `--output=${file}`, "terraform", ...args], { cwd }), expected);
  const [seconds = NaN, kibibytes = NaN] = readFileSync(file, "utf8").split(" ").map(Number);
  return { s: seconds, MiB: kibibytes / 1024 };
}
