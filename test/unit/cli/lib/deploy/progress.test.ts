import { Progress } from "../../../../../cli/lib/deploy/progress";
import { masker } from "../../../../../core/secrets/masking";

const [WEB, WAIT] = ["kubectl_manifest.web", "null_resource.devspace_ready"];

function follow(secrets: string[], ...events: any[]) {
  const lines: string[] = [];
  const progress = new Progress(new Map([[WEB, "Deployment/shop/web"]]), masker(secrets), (line) => lines.push(line));
  events.forEach((event) => progress.add(event));
  return { lines, failures: progress.failures(masker(secrets)) };
}

const step = (type: string, addr: string, rest: object) => ({ type, hook: { resource: { addr }, ...rest } });
const printed = (addr: string, ...lines: string[]) =>
  lines.map((output) => step("provision_progress", addr, { output }));
const failed = (address: string, summary: string) => ({
  type: "diagnostic",
  diagnostic: { severity: "error", address, summary },
});

test("a slow action is reported once a minute, and the stack's bookkeeping never", () => {
  const ticks = [10, 50, 61, 70, 120].map((elapsed_seconds) =>
    step("apply_progress", WEB, { action: "delete", elapsed_seconds }),
  );
  const starts = [WEB, WAIT].map((address) => step("apply_start", address, { action: "delete" }));
  expect(follow([], ...starts, ...printed(WAIT, "Deployment/shop/web is being deleted"), ...ticks).lines).toEqual([
    "Deployment/shop/web is being deleted",
    "Deployment/shop/web is still being deleted, after 61s",
    "Deployment/shop/web is still being deleted, after 120s",
  ]);
});

test("an object that two waits find ready is reported once", () => {
  const ready = "Deployment/shop/web is ready";
  expect(follow([], ...printed(`${WAIT}_web`, ready), ...printed(WAIT, ready)).lines).toEqual([ready]);
});

test("an object keeps its name where a Secret holds a part of it", () => {
  const output = printed(
    WAIT,
    "Deployment/shop/web is not ready: no role shop",
    "error: 1 object not ready:",
    "  Deployment/shop/web: no role shop",
  );
  expect(
    follow(
      ["shop"],
      ...output,
      failed(WAIT, "local-exec provisioner error"),
      failed(WEB, "shop/web failed to run apply: no shop"),
    ),
  ).toEqual({
    lines: ["Deployment/shop/web is not ready: no role (secret)"],
    failures: ["1 object not ready:\n  Deployment/shop/web: no role (secret)", "Deployment/shop/web: no (secret)"],
  });
});
