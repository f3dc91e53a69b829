import { formatPath } from "../../core/basics/values";
import { countOf } from "../../core/basics/wording";
import type { Disagreement } from "./compare";
import { EXCEPTIONS, type TriedChart } from "./exceptions";
import type { Outcome } from "./oracle";
import type { Trial } from "./trials";

const EXAMPLES = 8;
const LONGEST_EXAMPLE = 300;

/** The counts of a run, and its unexplained disagreements grouped by field and cause. */
export class Report {
  private readonly counts = { specs: 0, failing: 0, agreed: 0, excepted: 0, unexplained: 0, confirmed: 0 };
  private readonly excepted = new Map<string, number>();
  private readonly groups = new Map<string, Disagreement[]>();
  private readonly unconfirmed: string[] = [];

  get isClean(): boolean {
    return this.groups.size === 0 && this.unconfirmed.length === 0;
  }

  /** Counts one spec. */
  add(chart: TriedChart, outcome: Outcome, disagreements: readonly Disagreement[]): void {
    const ids = disagreements.map((found) => EXCEPTIONS.find(({ covers }) => covers(found, chart))?.id);
    const unexplained = disagreements.filter((_, index) => ids[index] === undefined);
    this.counts.specs++;
    if (outcome.failure !== undefined) this.counts.failing++;
    this.counts[ids.length === 0 ? "agreed" : unexplained.length === 0 ? "excepted" : "unexplained"]++;
    const [id] = ids;
    if (id !== undefined && unexplained.length === 0) this.excepted.set(id, (this.excepted.get(id) ?? 0) + 1);
    for (const found of unexplained) {
      const title = `${found.type} ${chart.kind} ${describePath(found)}: ${withoutValues(found.detail)}`;
      this.groups.set(title, [...(this.groups.get(title) ?? []), found]);
    }
  }

  addConfirmation(kind: string, trial: Trial, isConfirmed: boolean): void {
    if (isConfirmed) this.counts.confirmed++;
    else this.unconfirmed.push(`plain Helm renders ${kind}/${trial.name} otherwise: ${JSON.stringify(trial.spec)}`);
  }

  toString(): string {
    const { specs, failing, agreed, excepted, unexplained, confirmed } = this.counts;
    return [
      ...[...this.groups].flatMap(([title, group]) => [
        `${title} (${group.length})`,
        `    ${[...new Set(group.map(exampleOf))].slice(0, EXAMPLES).join("  ").slice(0, LONGEST_EXAMPLE)}`,
      ]),
      ...this.unconfirmed,
      ...[...this.excepted].toSorted((a, b) => b[1] - a[1]).map(([id, count]) => `exception ${id}: ${count}`),
      `${confirmed} of ${confirmed + this.unconfirmed.length} renderings confirmed by plain Helm`,
      `${countOf(specs, "spec")}, of which Helm or Kubernetes refuses ${failing}: ` +
        `${agreed} agree, ${excepted} differ for a listed reason, ${unexplained} disagree`,
    ].join("\n");
  }
}

/** A key that is itself the tried text is left out, so that all such keys make one group. */
function describePath({ path, trial: { text } }: Disagreement): string {
  return formatPath(path.map((key) => (key === text ? "*" : key)));
}

function withoutValues(detail: string): string {
  return detail
    .replace(/(?<![a-z])"(?:[^"\\]|\\.)*"/g, "_")
    .replace(/-?\b\d+\b/g, "N")
    .replace(/\s+/g, " ")
    .slice(0, 160);
}

function exampleOf({ trial: { name, spec, change } }: Disagreement): string {
  if (!change) return `${name} (${name.length}) ${JSON.stringify(spec)}`;
  if (change.value === undefined) return "left out";
  return JSON.stringify(change.value).replace(/(.)\1{20,}/, (run, character: string) => `${character}*${run.length}`);
}
