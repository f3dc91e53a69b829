import { longestName } from "../../core/platform/check/metadata";
import type { Kind } from "../../core/platform/kind";
import { instanceOf } from "../../core/platform/outputs/outputs";
import { contentKeys } from "../../core/contract/content-keys";
import { contentKey } from "../../core/contract/keys";
import { type Field, fieldAt, fieldOf } from "../../core/platform/schema/field";
import { PRESETS } from "../../core/platform/sizing/sizes";
import type { Path } from "../../core/basics/values";
import { listOf } from "../../core/basics/wording";
import type { Comments } from "./comments";
import { chapter, code, page, table } from "./markdown";

const MOST_CHOICES = 8;

const literal = (value: unknown): string => code(JSON.stringify(value));

function choiceList(choices: readonly string[]): string {
  const shown = choices.slice(0, MOST_CHOICES).map(literal);
  return listOf(choices.length > MOST_CHOICES ? [...shown, `${choices.length - MOST_CHOICES} more`] : shown, "or");
}

function typeOf(field: Field): string {
  if (field.facts.secret) return field.facts.secret === "always" ? code("Secret") : `text or ${code("Secret")}`;
  switch (field.type) {
    case "string":
      if (field.choices?.includes(String(PRESETS[0]))) return "[preset](README.md#presets)";
      return field.choices ? choiceList(field.choices) : "text";
    case "list":
    case "map":
      return field.item.type === "object" ? field.type : `${field.type} of ${typeOf(field.item)}`;
    case "free":
      return "free-form map";
    case "intOrString":
      return "integer or text";
    default:
      return field.type;
  }
}

function defaultOf(field: Field): string {
  if (!field.optional) return "required";
  if (field.default === undefined || (field.type === "object" && !field.facts.sent)) return "";
  return literal(field.default) + (field.facts.sent ? ", sent" : "");
}

function releaseNotes({ facts: { since, choicesOn = {}, defaultOn = {} } }: Field): string {
  return [
    ...(since ? [`from ${since}`] : []),
    ...Object.entries(choicesOn).map(([release, choices]) => `${release} takes only ${choiceList(choices)}`),
    ...Object.entries(defaultOn).map(([release, value]) => `${release} defaults to ${literal(value)}`),
  ].join("; ");
}

function fieldRows(field: Field, comments: Comments, path: Path, label: string): string[][] {
  if (field.type === "list" || field.type === "map") {
    return fieldRows(field.item, comments, [...path, "*"], label + (field.type === "list" ? "[]" : ".*"));
  }
  return (field.type === "object" ? [...field.fields] : []).flatMap(([key, child]) => {
    const [childPath, childLabel] = [[...path, key], label ? `${label}.${key}` : key];
    const row = [code(childLabel), typeOf(child), defaultOf(child), releaseNotes(child), comments.ofField(childPath)];
    return [row, ...fieldRows(child, comments, childPath, childLabel)];
  });
}

/** Values of a field that, between them, show every form of its keys. */
function samplesOf(field: Field | undefined): unknown[] {
  if (field?.type === "map") return [{ "<key>": {} }];
  if (field?.type === "list") return [[{ name: "<item's name>" }]];
  if (field?.type === "boolean") return [false, true];
  return field?.type === "integer" ? [1, 2] : [{}];
}

function protection(kind: Kind, comments: Comments): string {
  if (kind.data === undefined) return chapter("Protection", "It holds no data, so deleting it is not guarded.");
  const inside = Object.keys(kind.contents ?? {}).map((key) => {
    const samples = samplesOf(fieldAt(fieldOf(kind.schema), [key]));
    const keys = new Set(samples.flatMap((value) => contentKeys(kind, "<name>", { [key]: value }, "1.6")));
    const own = [...keys].filter((text) => text.split("/")[2] === key);
    return [own.map(code).join(", "), `An edit that deletes this data. ${code(key)}: ${comments.ofField([key])}`];
  });
  const edits = (kind.losses ?? []).map(({ field, form, meaning }) => [
    code(contentKey(kind.kind, "<name>", field, form)),
    meaning,
  ]);
  const whole = [code(`${kind.kind}/<name>`), `Deleting the object, which destroys ${kind.data}.`];
  return chapter("Protection", table(["Key in `allowDestroy`", "Allows"], [whole, ...inside, ...edits]));
}

function outputs(kind: Kind, comments: Comments): string {
  const instance = instanceOf(kind, "<name>", { users: { "<user>": {} } }, "1.6");
  const services = Object.entries(kind.services?.(instance) ?? {});
  const secrets = Object.values(kind.secrets?.(instance) ?? {}).filter(({ keys }) => keys.length > 0);
  const made = [
    table(
      ["Service, with default props", "Port", "Role"],
      services.map(([role, { name, port }]) => [code(name), String(port), role]),
    ),
    table(
      ["Secret", "Keys"],
      secrets.map(({ name, keys }) => [code(name), keys.map(code).join(", ")]),
    ),
  ];
  return chapter(
    "Outputs",
    table(
      ["Member", "Meaning"],
      comments.members.map(([name, comment]) => [code(name), comment]),
    ),
    ...made,
  );
}

function nameLimits(kind: Kind): string {
  const limits = (kind.nameLimits ?? []).map(({ longest, only, consequence, isCertain }) => [
    [longest, only?.wording].filter(Boolean).join(" "),
    consequence,
    isCertain ? "error" : `warning ${code("long-name")}`,
  ]);
  return chapter(
    "Name",
    table(
      ["Most characters", "Past that", "Reported as"],
      [[String(longestName(kind)), "the API refuses it", "error"], ...limits],
    ),
  );
}

export function kindPage(kind: Kind, comments: Comments): string {
  const served = kind.platforms ? `The kind is served only on ${listOf(kind.platforms.map(code), "and")}. ` : "";
  return page(
    kind.kind,
    comments.summary,
    `${served}The [index](README.md) explains the columns, and lists the props that every kind takes.`,
    chapter(
      "Fields",
      table(["Field", "Type", "Default", "Releases", "Meaning"], fieldRows(fieldOf(kind.schema), comments, [], "")),
    ),
    outputs(kind, comments),
    protection(kind, comments),
    nameLimits(kind),
  );
}
