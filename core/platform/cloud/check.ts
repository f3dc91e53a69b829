import { type Problem, warningAt } from "../../basics/problem";
import { childOf, type Fields, type Path, valueAt, withValueAt } from "../../basics/values";
import { checkName, checkTags } from "../check/metadata";
import { checkTypes } from "../check/types";
import type { Kind } from "../kind";
import type { Platform } from "../releases";
import { fieldOf } from "../schema/field";
import { object } from "../schema/types";
import { Unknown } from "../spec";
import { addedPlaces } from "./additions";
import type { CloudField } from "./cloud-field";
import { schemaOf } from "./cloud-schema";

/** A manifest as it is sent, and what is wrong with it. */
interface Checked {
  readonly manifest: Fields;
  readonly problems: readonly Problem[];
}

function unchecked(path: Path, subject: string): Problem {
  const message = `${subject} checked only against the cloud's schema, and by no chart rule; try it outside production first`;
  return warningAt("no-chart-rules", path, message);
}

function under(place: Path, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: [...place, ...problem.path] }));
}

/** Everything that is wrong with an object of a kind that only the cloud defines. */
export function checkCloudManifest(kind: Kind, { metadata, spec }: Fields, platform: Platform): Problem[] {
  return [
    ...checkName(childOf(metadata, "name"), kind),
    ...checkTags("labels", childOf(metadata, "labels")),
    ...checkTags("annotations", childOf(metadata, "annotations")),
    ...under(["spec"], checkTypes(kind.schema, spec, platform)),
    unchecked(["kind"], `${kind.kind} is generated, so it is`),
  ];
}

/** Checks the additions in a manifest against the cloud's schema, and has `checkRest` complete and check the rest. */
export function checkWithAdditions(
  written: Fields,
  { kind, added, platform }: { readonly kind: Kind; readonly added: CloudField; readonly platform: Platform },
  checkRest: (rest: Fields) => Checked,
): Checked {
  const places = addedPlaces(fieldOf(kind.schema), added, written.spec, ["spec"]);
  const used = places.filter(({ path }) => valueAt(written, path) !== undefined);
  // Mark an added choice as unknown, so that rules skip it. If it were removed, they would assume the default.
  const { manifest, problems } = checkRest(
    used.reduce(
      (rest, { path, isChoice }) => withValueAt(rest, path, isChoice ? new Unknown() : undefined) as Fields,
      written,
    ),
  );
  const ofFields = places.flatMap(({ path, field }) => {
    const key = String(path.at(-1));
    const alone = checkTypes(object({ [key]: schemaOf(field) }), { [key]: valueAt(written, path) }, platform);
    return under(path.slice(0, -1), alone);
  });
  return {
    manifest: used.reduce((whole, { path }) => withValueAt(whole, path, valueAt(written, path)) as Fields, manifest),
    problems: [...problems, ...ofFields, ...used.map(({ path }) => unchecked(path, "is"))],
  };
}
