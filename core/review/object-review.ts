import { isDeepStrictEqual } from "node:util";
import { hasChart } from "../platform/groups";
import type { Footprint } from "../platform/sizing/sizes";
import { guarded, ifKnown, unlessMalformed } from "../platform/spec";
import { childOf, type Fields, forEachLeaf } from "../basics/values";
import { countOf } from "../basics/wording";
import { type Difference, differences, formatSteps, overlap, withoutDefaults } from "../platform/differences";
import { objectRisks } from "./object-risks";
import type { Drift, DriftedField, FieldChange, ObjectChange, ObjectRisk } from "./report";
import { withoutFutileEdits } from "../platform/edit-risks";
import { concealer, withMarks } from "../secrets/conceal";
import { kindOf, manifestField, specOf, type StackFacts, type Subject, withDefaults } from "../terraform/subject";
import { UNKNOWN } from "../terraform/template";
import { type Versions, versionsOf } from "./versions";

/** The part of a report that is about one object. */
export class ObjectReview {
  private readonly versions: Versions;
  private readonly kind;
  private readonly conceal;

  constructor(
    private readonly subject: Subject,
    private readonly stack: StackFacts,
    secretVariables: readonly string[] = [],
  ) {
    const type = subject.after ?? subject.before;
    this.kind = type && kindOf(type);
    this.versions = versionsOf(subject);
    this.conceal = concealer(subject, stack.platform, secretVariables);
  }

  risks(): ObjectRisk[] {
    const risks = objectRisks(this.subject, this.versions, this.stack, (content) => this.shown(content));
    const { key: object, before, isAdopted } = this.subject;
    const change = !before || isAdopted ? this.change() : undefined;
    if (change?.action !== "adopt" || change.fields.length === 0) return risks;
    const message = `is adopted, and the code changes ${countOf(change.fields.length, "field")} of it`;
    return [{ risk: "overwrites", object, message, refused: false }, ...risks];
  }

  /** What the code changes. */
  change(): ObjectChange | undefined {
    const { key: object, action, before, after, live } = this.subject;
    const { deployed, current, desired, result, isPending } = this.versions;
    if (!desired || !result) return { object, action: action ?? "destroy", fields: [] };
    if (current && (!deployed || this.subject.isAdopted)) {
      return { object, action: "adopt", fields: this.fields(current, result) };
    }
    if (!deployed) {
      const empty = { apiVersion: desired.apiVersion, metadata: { labels: {}, annotations: {} }, spec: {} };
      const added = differences(empty, { spec: {}, ...this.conceal(desired) });
      return { object, action: "create", fields: added.map((difference) => this.field(difference)) };
    }
    const fields = action === undefined && !isPending ? [] : this.fields(deployed, desired);
    if (action === "replace") {
      const moved = differences(before?.namespace, after?.namespace, undefined, ["metadata", "namespace"]);
      return { object, action, fields: [...moved.map((difference) => this.field(difference)), ...fields] };
    }
    if (isPending && live) return { object, action: "update", note: "the API refused the last update", fields };
    return fields.length > 0 ? { object, action: "update", fields } : undefined;
  }

  /** What has happened to the object outside Terraform. */
  drift(): Drift | undefined {
    const { key: object, before, live } = this.subject;
    const { deployed, current, result } = this.versions;
    if (!deployed || live === undefined) return undefined;
    if (live === null || !current) return { object, event: "deleted", fields: [] };
    if (live.metadata.deletionTimestamp) return { object, event: "deleting", fields: [] };

    const drifted = result ? this.differences(deployed, current) : [];
    const fields = drifted.length > 0 && result ? this.outcomes(drifted, deployed, current, result) : [];
    if (before?.uid !== undefined && before.uid !== live.metadata.uid) return { object, event: "recreated", fields };
    return fields.length > 0 ? { object, event: "edited", fields } : undefined;
  }

  /** What the object counts against the quota, or `undefined` if that is unknown. */
  footprint(when: "current" | "result"): readonly Footprint[] | undefined {
    const [{ kind }, content] = [this, this.versions[when]];
    const type = this.subject.after ?? this.subject.before;
    if (!content || (type && !hasChart(type.kind))) return [];
    const { current } = this.versions;
    const { platform } = this.stack;
    const specIn = (version: Fields): Fields => specOf(withDefaults(kind, version, platform));
    const isEdit = kind && current && when === "result" && this.subject.action !== "replace";
    const spec = isEdit ? withoutFutileEdits(kind, specIn(current), specIn(content), platform) : specIn(content);
    const parts = unlessMalformed(() => ifKnown(() => kind?.footprint(guarded(spec))));
    return parts?.every(({ cpu, memory, storage }) => Number.isFinite(cpu + memory + storage)) ? parts : undefined;
  }

  get hasUnknownValues(): boolean {
    let found = false;
    forEachLeaf(this.versions.desired, (leaf) => (found ||= leaf === UNKNOWN));
    return found;
  }

  private outcomes(drifted: Difference[], deployed: Fields, current: Fields, result: Fields): DriftedField[] {
    const [written, altered] = [this.differences(current, result), this.differences(deployed, result)];
    const serverSide = this.subject.after?.serverSide;
    return drifted.map((difference) => {
      const touches = ({ steps, reordered }: Difference): boolean =>
        reordered === difference.reordered && overlap(steps, difference.steps);
      const write = written.find(touches);
      let deploy: DriftedField["deploy"] = !write ? "keeps" : altered.some(touches) ? "overwrites" : "reverts";
      // Whoever set a field now owns it, and server-side apply neither removes nor takes what another owns.
      if (serverSide && write?.after === undefined) deploy = "keeps";
      else if (serverSide?.force === false && difference.after !== undefined) deploy = "conflicts";
      return { ...this.field(difference), deploy };
    });
  }

  private fields(before: Fields, after: Fields): FieldChange[] {
    return this.differences(before, after).map((difference) => this.field(difference));
  }

  private differences(before: Fields, after: Fields): Difference[] {
    const { kind, stack } = this;
    // Most objects have not changed, and finding their secrets would be most of a review's work.
    if (isDeepStrictEqual(withDefaults(kind, before, stack.platform), withDefaults(kind, after, stack.platform)))
      return [];
    const all = differences(this.shown(before), this.shown(after), manifestField(this.kind));
    // Order can matter, as that of a machine's disks does, but never among a kind's contents.
    return all.filter(({ reordered, steps }) => !reordered || !childOf(this.kind?.contents, steps[1] as string));
  }

  private shown(content: Fields): Fields {
    return this.conceal(withDefaults(this.kind, content, this.stack.platform));
  }

  private field({ steps, before, after, field, reordered }: Difference): FieldChange {
    const reported = (value: unknown): unknown => withMarks(withoutDefaults(value, field, this.stack.platform));
    return { path: formatSteps(steps), before: reported(before), after: reported(after), reordered };
  }
}
