import { renderOverview } from "../../../../cli/status/overview-text";
import { revisionAnnotation } from "../../../../core/contract/annotations";
import { ownerMarks } from "../../../../core/contract/owner";
import { entryOf, type Observations, quotaUses, troubleFirst } from "../../../../core/review/overview";

const NOW = Date.parse("2026-03-02T10:00:00Z");
const OWNED = ownerMarks({ project: "shop", stack: "prod", state: "b/k" });

function entry(kind: string, name: string, spec: any, annotations = {}, observed: Partial<Observations> = {}) {
  const object = { apiVersion: "apps.cozystack.io/v1alpha1", kind, metadata: { name, annotations }, spec };
  const healthy = { ready: true, message: "", causes: [], publicEndpoints: [], newestBackup: null };
  return entryOf(object, "1.6", { ...healthy, ...observed });
}

const quota = (hard: object, used: object): any => ({ spec: { hard }, status: { used } });
const cells = (text: string) => text.split("\n").map((line) => line.trim().split(/ {2,}/).join("|"));

test("the text has trouble first, and each object's owner, size, exposure and backup", () => {
  const newestBackup = { name: "b", takenAt: "2026-03-02T03:00:00Z" };
  const objects = troubleFirst([
    entry("Etcd", "etcd", {}),
    entry("Postgres", "db", {}, OWNED, { newestBackup }),
    entry("Postgres", "odd", { replicas: "many" }, { [revisionAnnotation("1")]: "" }),
    entry("Postgres", "trial", { external: true, replicas: 1 }),
    entry("VMDisk", "z", { storage: "1Ti" }, OWNED, { ready: false, message: "it\nfailed", causes: ["no room"] }),
  ]);
  const uses = quotaUses([
    quota(
      { "limits.cpu": "64", gpus: "0", "requests.storage": "2Ti" },
      { "limits.cpu": "500m", "requests.storage": "2048Gi" },
    ),
  ]);
  expect(cells(renderOverview({ tenant: "tenant-acme", objects, quota: uses, unreadable: [] }, NOW))).toEqual([
    "tenant-acme: 5 objects, 1 not ready, 1 unowned, 1 public, requests.storage is full",
    "",
    "OBJECT|OWNER|READY|CPU|MEMORY|STORAGE|PUBLIC|BACKUP",
    "VMDisk/z|shop/prod|no|0|0|1024Gi|no|none",
    "Postgres/trial|none|yes|1.5|768Mi|10Gi|yes|none",
    "Etcd/etcd|the platform|yes|?|?|?|no|none",
    "Postgres/db|shop/prod|yes|2|1Gi|20Gi|no|7 hours ago",
    "Postgres/odd|an unnamed stack|yes|?|?|?|no|none",
    ...["", "Why VMDisk/z is not ready:", "it failed", "no room", ""],
    ...["QUOTA|USED|LIMIT", "requests.storage|2048Gi|2Ti|full", "limits.cpu|500m|64", "gpus|0|0"],
  ]);
});

test("backups that the role may not read are not shown as none", () => {
  const overview = { tenant: "t", objects: [entry("VMDisk", "a", {})], quota: [], unreadable: ["Plan", "Backup"] };
  const lines = cells(renderOverview(overview, NOW));
  expect([lines[3].split("|").at(-1), lines.at(-1)]).toEqual(["?", "Your role may not read Plan or Backup objects."]);
});
