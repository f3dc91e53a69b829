import { expectIn, race, type Row } from "./measure";
import { Project } from "./project";

export const DIFF_TENANT = "tenant-diff";

/** By the number of objects. */
const TARGETS = new Map([
  [10, 1 / 3],
  [200, 1 / 2],
]);

/** A warm review of one edit to a deployed stack, beside `cdktf diff`. */
export function diffRows(): Row[] {
  const project = new Project(DIFF_TENANT);
  return [...TARGETS].map(([count, ratioAtMost]) => {
    project.declare(count, "10Gi");
    project.command("deploy", "bench", "--auto-approve");
    project.declare(count, "20Gi");
    return {
      work: `\`diff\`, ${count} objects`,
      against: "`cdktf diff` with ts-node",
      ratioAtMost,
      ...race(
        3,
        () => expectIn(project.command("diff", "bench"), ": 1 to update\n"),
        () => expectIn(project.cdktf("diff", "bench", "--no-color"), " 1 to change"),
      ),
    };
  });
}
