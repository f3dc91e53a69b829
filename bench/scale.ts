import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRESS_VARIABLE } from "../core/contract/guard-hooks";
import { largeStack } from "./large-stack";
import { expectIn, type Row, run } from "./measure";

export const SCALE_TENANTS = { small: "tenant-small", large: "tenant-large" };

const [SMALL, LARGE] = [1000, 10_000];

interface Cost {
  readonly s: number;
  readonly MiB: number;
}

/** What ten times the objects cost. Each figure is from one run, since the large stack takes minutes. */
export function scaleRows(): Row[] {
  process.env.TF_VAR_password = "not-a-real-password";
  const [small, large] = [costsOf(SMALL, SCALE_TENANTS.small), costsOf(LARGE, SCALE_TENANTS.large)];
  return (["plan", "wait"] as const).flatMap((step) =>
    (["s", "MiB"] as const).map((unit) => ({
      work: `${unit === "s" ? "time" : "peak memory"} of a ${step}, ${LARGE.toLocaleString("en")} objects`,
      against: `${SMALL.toLocaleString("en")} objects`,
      ...{ ours: large[step][unit], theirs: small[step][unit], unit },
      ratioAtMost: 12,
    })),
  );
}

function costsOf(count: number, tenant: string): Record<"plan" | "wait", Cost> {
  const directory = largeStack(count, tenant);
  const plan = timed(directory, ["plan", "-no-color", "-out=plan"], " 0 to change");
  const progress = join(directory, "progress.txt");
  process.env[PROGRESS_VARIABLE] = progress;
  const wait = timed(directory, ["apply", "-no-color", "plan"], "Apply complete");
  expectIn(readFileSync(progress, "utf8"), `Postgres/object-${count - 1} is ready`);
  return { plan, wait };
}

/** GNU time gives the memory of the largest process that Terraform starts, or of Terraform itself. */
function timed(cwd: string, args: readonly string[], expected: string): Cost {
  const file = join(cwd, "cost.txt");
  expectIn(run("time", ["--format=%e %M", `--output=${file}`, "terraform", ...args], { cwd }), expected);
  const [seconds = NaN, kibibytes = NaN] = readFileSync(file, "utf8").split(" ").map(Number);
  return { s: seconds, MiB: kibibytes / 1024 };
}
