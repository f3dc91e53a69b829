import { structuredPatch } from "diff";
import { formatAmount, RESOURCE_NAMES } from "../../../core/review/estimate";
import type {
  Drift,
  DriftedField,
  FieldChange,
  ObjectChange,
  ObjectRisk,
  Report,
  ResourceChange,
} from "../../../core/review/report";
import { MARKS } from "../../../core/basics/placeholders";
import type { ChartChange, ExemptionChange } from "../../../core/review/report";
import { isFields, isList, withoutUnset } from "../../../core/basics/values";
import { describePlace, LAST_RESORT, REFUSED } from "../../../core/guard/printer";
import { countOf } from "../../../core/basics/wording";
import { printable } from "../../../client/process/terminal";

// The wording that the text and the Markdown share.

export type Sign = "+" | "-" | "~" | " ";

export interface Line {
  readonly depth: number;
  readonly sign: Sign;
  /** One printable line. */
  readonly text: string;
}

/** An object or resource, and the details that can be cut. */
export interface Entry {
  readonly heading: Line;
  readonly details: readonly Line[];
}

const SIGNS: Readonly<Record<(ObjectChange | ResourceChange)["action"], Sign>> = {
  ...{ create: "+", adopt: "+", import: "+", update: "~", move: "~" },
  ...{ replace: "-", destroy: "-", forget: "-" },
};

const EVENTS: Readonly<Record<Drift["event"], string>> = {
  edited: "was edited",
  deleted: "was deleted",
  deleting: "is being deleted",
  recreated: "was deleted and made again",
};

const OUTCOMES: Readonly<Record<DriftedField["deploy"], string>> = {
  reverts: "a deploy reverts it",
  overwrites: "a deploy overwrites it",
  keeps: "a deploy keeps it",
  conflicts: "a deploy fails on the conflict",
};

const EXEMPTIONS: Readonly<Record<ExemptionChange["action"], string>> = {
  create: "is now exempt from",
  update: "has a new reason to be exempt from",
  destroy: "is no longer exempt from",
};

const LONGEST_INLINE = 100;
const DIFF_CONTEXT = 2;
const MOST_DIFF_EDITS = 2000;

/** Keeps text on its line, with every break in it visible. */
export function flat(text: string): string {
  return printable(text).replaceAll("\n", "\\n");
}

function line(depth: number, sign: Sign, text: string): Line {
  return { depth, sign, text: flat(text) };
}

export function titleOf({ stack, tenant, cluster, revisions }: Report): string {
  const place = cluster ? `cluster ${cluster.name} in ${tenant}` : tenant;
  return flat(`${stack} (${place})${revisions ? `, revision ${revisions.from} → ${revisions.to}` : ""}`);
}

export function summaryOf({
  changes,
  resources,
  drift,
  risks,
  exemptions = [],
  charts = [],
  unready = [],
  newStateFormat,
}: Report): string {
  const actions = [...changes, ...resources].map(({ action }) => action);
  const counts = Object.keys(SIGNS).flatMap((action) => {
    const count = actions.filter((other) => other === action).length;
    return count > 0 ? [`${count} to ${action}`] : [];
  });
  const drifted = drift.length > 0 ? [`${drift.length} drifted`] : [];
  const exempted = exemptions.length > 0 ? [`${countOf(exemptions.length, "exemption")} changed`] : [];
  const upgraded = charts.filter(({ action }) => action === "update").length;
  const ofCharts = upgraded > 0 ? [`${countOf(upgraded, "chart")} to upgrade`] : [];
  return (
    [
      ...counts,
      ...ofCharts,
      ...(newStateFormat === undefined ? [] : ["state to upgrade"]),
      ...exempted,
      ...drifted,
      ...(unready.length > 0 ? [`${unready.length} not ready`] : []),
      ...(risks.length > 0 ? [countOf(risks.length, "risk")] : []),
    ].join(", ") || "no changes"
  );
}

export function riskHeading(risk: ObjectRisk): string {
  return flat(describePlace(risk));
}

export function refusalOf({ allowDestroy }: Report): string {
  return allowDestroy ? `${REFUSED} ${LAST_RESORT}` : REFUSED;
}

export function unreadyEntries({ unready = [] }: Report): Entry[] {
  return unready.map(({ object, message }) => ({ heading: line(0, "~", `${object}: ${message}`), details: [] }));
}

export function changeEntries({ changes, resources, exemptions = [], charts = [], newStateFormat }: Report): Entry[] {
  const upgrades = newStateFormat === undefined ? [] : [newStateFormat];
  return [
    ...upgrades.map((format) => ({
      heading: line(0, "~", `the state gets format ${format}, which earlier releases cannot read`),
      details: [],
    })),
    ...exemptions.map(({ object, policy, reason, action }) => ({
      heading: line(0, SIGNS[action], `${object} ${EXEMPTIONS[action]} the policy "${policy}": ${reason}`),
      details: [],
    })),
    ...charts.map(({ release, action, values, hooks }) => ({
      heading: line(0, SIGNS[action], `chart ${release}${hooks.length > 0 ? ` (${hooksNote(hooks)})` : ""}`),
      details: values.flatMap((field) => fieldLines(field)),
    })),
    ...changes.map(({ object, action, note, fields }) => ({
      heading: line(0, SIGNS[action], `${object} (${note ? `${action}: ${note}` : action})`),
      details: fields.flatMap((field) => fieldLines(field)),
    })),
    ...resources.map(({ address, action }) => ({
      heading: line(0, SIGNS[action], `${address} (${action})`),
      details: [],
    })),
  ];
}

function hooksNote(hooks: ChartChange["hooks"]): string {
  const when = hooks.map((phase) => (phase === "pre" ? "before" : "after")).join(" and ");
  return `its hooks run ${when} its objects are applied`;
}

export function driftEntries({ drift, changes }: Report): Entry[] {
  const leaving = new Set(changes.filter(({ action }) => SIGNS[action] === "-").map(({ object }) => object));
  return drift.map(({ object, event, fields }) => {
    const outcome = event === "deleted" && !leaving.has(object) ? " (a deploy makes it again, empty)" : "";
    return {
      heading: line(0, event === "edited" ? "~" : "-", `${object} ${EVENTS[event]}${outcome}`),
      details: fields.flatMap((field) => fieldLines(field, ` (${OUTCOMES[field.deploy]})`)),
    };
  });
}

/** The first `most` details, and a line that counts the rest. */
export function cut({ heading, details }: Entry, most: number): Line[] {
  if (details.length <= most + 1) return [heading, ...details];
  return [heading, ...details.slice(0, most), line(1, " ", `… ${countOf(details.length - most, "more line")}`)];
}

export function estimateRows({ estimate }: Report): string[][] {
  return estimate
    .filter(({ before, after }) => before !== after)
    .map(({ resource, before, after, quota }) => {
      const amount = (value: number): string => formatAmount(resource, value);
      return [
        RESOURCE_NAMES[resource],
        `${after > before ? "+" : "-"}${amount(Math.abs(after - before))}`,
        `${amount(before)} → ${amount(after)}`,
        quota ? `${amount(quota.used)} of ${amount(quota.limit)} in use` : "",
      ];
    });
}

function fieldLines({ path, before, after, reordered }: FieldChange, suffix = ""): Line[] {
  const sign = before === undefined ? "+" : after === undefined ? "-" : "~";
  const only = (text: string): Line[] => [line(1, sign, `${path}:${text}${suffix}`)];
  if (isMark(before) && before === after) return only(` changed ${before}`);
  const sides = [before, after].filter((value) => value !== undefined);
  const values = sides.map(inline);
  if (reordered) return only(` order ${values.join(" → ")}`);
  const isLong = values.some((text) => text.length > LONGEST_INLINE) || sides.some(hasLines);
  if (!isLong) return only(` ${values.join(" → ")}`);
  const blocks = [blockOf(before), blockOf(after)] as const;
  // Show a final line break only if it is what changed.
  if (blocks.every((block) => !block.at(-1))) blocks.forEach((block) => block.pop());
  return [...only(""), ...lineDiff(...blocks)];
}

function isMark(value: unknown): value is string {
  return Object.values<unknown>(MARKS).includes(value);
}

function hasLines(value: unknown): boolean {
  return typeof value === "string" && value.trimEnd().includes("\n");
}

function inline(value: unknown): string {
  if (isList(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isFields(value)) return isMark(value) ? value : JSON.stringify(value);
  const entries = Object.entries(withoutUnset(value));
  return `{${entries.map(([key, child]) => `${key}: ${inline(child)}`).join(", ")}}`;
}

/** A long value as lines, in the manner of YAML. */
function blockOf(value: unknown): string[] {
  if (value === undefined) return [];
  if (typeof value === "string") return value.split("\n");
  if (!isList(value) && !isFields(value)) return [inline(value)];
  return Object.entries(value).flatMap(([key, child]) => {
    const [label, text] = [isList(value) ? "-" : `${key}:`, child === undefined ? "" : inline(child)];
    if (text.length <= LONGEST_INLINE && !hasLines(child)) return text === "" ? [] : [`${label} ${text}`];
    return [label, ...blockOf(child).map((inner) => `  ${inner}`)];
  });
}

function lineDiff(before: readonly string[], after: readonly string[]): Line[] {
  const text = (lines: readonly string[]): string => lines.map((one) => `${one}\n`).join("");
  const options = { context: DIFF_CONTEXT, maxEditLength: MOST_DIFF_EDITS };
  const isEdit = before.length > 0 && after.length > 0;
  const patch = isEdit ? structuredPatch("", "", text(before), text(after), "", "", options) : undefined;
  if (!patch) return [...before.map((one) => line(2, "-", one)), ...after.map((one) => line(2, "+", one))];
  return patch.hunks.flatMap(({ lines }, index) => [
    ...(index > 0 ? [line(2, " ", "…")] : []),
    ...lines.map((one) => line(2, one.charAt(0) as Sign, one.slice(1))),
  ]);
}
