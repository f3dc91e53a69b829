import { readFileSync } from "node:fs";
import { join } from "node:path";
import { race, ROOT, type Row, run, runApp, scratchDirectory } from "./measure";

export function synthRows(): Row[] {
  const outdir = scratchDirectory();
  const { app } = JSON.parse(readFileSync(join(ROOT, "cdktf.json"), "utf8")) as { app: string };
  const shell = (command: string) => (): string => run("sh", ["-c", command], { env: { CDKTF_OUTDIR: outdir } });
  const synth =
    (name: string, ...args: (string | number)[]) =>
    (): string =>
      runApp(name, args, outdir);
  return [
    {
      work: "the app command",
      against: "`npx ts-node main.ts`",
      ratioAtMost: 1 / 4,
      ...race(3, shell(app), shell("npx ts-node main.ts")),
    },
    {
      work: "synth, 1,000 objects",
      against: "raw `kubectl_manifest`, YAML bodies",
      // Of this, 0.2 is for the stack traces that cdktf captures for each resource, which no public API avoids.
      ratioAtMost: 1.7,
      ...race(41, synth("typed", 1000), synth("raw", 1000, "yaml")),
    },
    {
      work: "synth, 1,000 objects",
      against: "raw `kubectl_manifest`, JSON bodies",
      ...race(5, synth("typed", 1000), synth("raw", 1000, "json")),
    },
    {
      work: "synth, 10,000 objects",
      against: "1,000 objects",
      ratioAtMost: 12,
      ...race(3, synth("typed", 10_000), synth("typed", 1000)),
    },
    {
      work: "peak memory, 10,000 objects",
      against: "the limit",
      ratioAtMost: 1,
      ours: Number(synth("typed", 10_000)()),
      theirs: 600,
      unit: "MiB",
    },
  ];
}
