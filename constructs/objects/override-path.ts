import type { IConstruct } from "constructs";
import { UserError } from "../../core/basics/user-error";
import { isList, type Path } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";

const DOTTED_PATH = /^[^.[\]]+(\.[^.[\]]+|\[\d+\])*$/;

export function parseOverridePath(owner: IConstruct, path: string | Path): Path {
  const keys =
    typeof path !== "string"
      ? isList(path)
        ? path
        : []
      : DOTTED_PATH.test(path)
        ? [...path.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([key, index]) => (index === undefined ? key : Number(index)))
        : [];
  const refuse = (problem: string): UserError =>
    new UserError(`[${owner.node.path}] override: ${quote(path)} ${problem}`);
  if (keys.length === 0) throw refuse('is not a path; write it like "topics[0].replicas", or as a list of keys');
  // No kind has a field called `spec`, so the API would store it and the chart would ignore it.
  if (keys[0] === "spec") throw refuse('is already relative to the spec; leave out "spec"');
  return keys;
}
