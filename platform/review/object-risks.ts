import { contentKeys, holdsData } from "../protection";
import type { Risk } from "../risk";
import type { Fields } from "../values";
import { quote } from "../wording";
import { formatSteps, stepsTo } from "./compare";
import type { ObjectRisk } from "./report";
import { editRisks, exposureRisks } from "./risks";
import { withMarks, withStandIns } from "./secrets";
import { isApplication, kindOf, specOf, type StackFacts, type Subject, type Version } from "./subject";
import type { Versions } from "./versions";
import { workloadData, workloadRisks } from "./workload-risks";

/** Every risk of one object. `shown` fills in a version's defaults and conceals its secrets. */
export function objectRisks(
  subject: Subject,
  versions: Versions,
  stack: StackFacts,
  shown: (content: Fields) => Fields,
): ObjectRisk[] {
  const { key: object, action, before, after, live } = subject;
  const risks = before ? destruction(subject, before) : [];
  const { current, result, isSent } = versions;
  if (!after || !result) return risks;
  if (!before && live) {
    const message = "already exists outside this stack's state; the deploy writes the code over it and takes it over";
    risks.push({ risk: "overwrites", object, message, refused: false });
  }
  const kept = action === "replace" ? undefined : current;
  if (kept) risks.push(...lostContents(subject, after, kept, result, stack));
  if (!isSent) return risks;

  const judged = (content: Fields): Fields => withStandIns(specOf(shown(content))) as Fields;
  const spec = judged(result);
  for (const { risk, path, message } of specRisks(after, kept && judged(kept), spec, stack)) {
    risks.push({ risk, object, path: formatSteps(["spec", ...stepsTo(spec, path)]), message, refused: false });
  }
  return risks;
}

function specRisks(object: Version, before: Fields | undefined, after: Fields, { platform }: StackFacts): Risk[] {
  const kind = kindOf(object);
  if (!kind) return workloadRisks(object, before, after);
  return before ? editRisks(kind, before, after, platform) : exposureRisks(kind, after, platform);
}

function destruction(subject: Subject, before: Version): ObjectRisk[] {
  const { key: object, action, after, live, leavesGuard = false } = subject;
  const [risk, data] = ["destroys" as const, dataOf(before)];
  if (action === "replace" && (live !== null || leavesGuard)) return [replacement(subject, before)];
  const isDeleted = action === "destroy" && live !== null;
  if (!leavesGuard)
    return isDeleted && data ? [{ risk, object, message: `is deleted with ${data}`, refused: false }] : [];
  if (after?.isProtected) {
    const message = "belongs to another tenant or cluster than the one it was deployed to; give that one a new stack";
    return [{ risk, object, message, refused: true }];
  }
  const message = isDeleted ? `is deleted with ${data ?? "its data"}` : "would lose its protection";
  return [{ risk, object, message, refused: true, key: object }];
}

function replacement({ key: object, after, leavesGuard = false, isReaddressed }: Subject, before: Version): ObjectRisk {
  const data = dataOf(before);
  const refused = leavesGuard || (after?.isProtected === true && !isReaddressed);
  const remedies = [
    [isReaddressed, "; to keep it, move its old address to the new one"],
    [before.namespace !== after?.namespace, "; give another tenant a new stack"],
    [refused, "; untaint it to keep it"],
  ] as const;
  const remedy = remedies.find(([applies]) => applies)?.[1] ?? "";
  const message = `is deleted${data ? ` with ${data},` : ""} and made again${remedy}`;
  return { risk: data ? "destroys" : "disrupts", object, message, refused };
}

function dataOf(object: Version): string | undefined {
  if (!isApplication(object)) return workloadData(object, object.body);
  return holdsData(object.kind) ? (kindOf(object)?.data ?? "whatever data it holds") : undefined;
}

/** As the preflight does, this goes by what is live, whether or not the manifest is sent. */
function lostContents(
  subject: Subject,
  after: Version,
  current: Fields,
  result: Fields,
  stack: StackFacts,
): ObjectRisk[] {
  const kind = kindOf(after);
  if (!kind?.contents) return [];
  const keysOf = (content: Fields): string[] => contentKeys(kind, after.name, specOf(content), stack.platform);
  // One unknown name must not hide those that are known.
  const kept = new Set(keysOf(withMarks(result) as Fields));
  const lost = keysOf(current).filter((key) => !kept.has(key));
  return lost.map((key) => {
    const [field = "", ...name] = key.slice(subject.key.length + 1).split("/");
    const refused = subject.after?.isProtected === true && !stack.allowDestroy.includes(key);
    const message = `${quote(name.join("/"))} is deleted with its data`;
    return { risk: "destroys", object: subject.key, path: `spec.${field}`, message, refused, key };
  });
}
