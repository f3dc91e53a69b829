import type { Path } from "../basics/values";
import type { Json } from "./json";

/** The result of a hook that reads something at plan time. */
export interface Reading {
  /** Why the plan must fail, or empty. */
  readonly refusal: string;
}

/** The `query` of a data source that reads a manifest file's secrets. The result has the JSON of each of `places`. */
export interface FileSecretsQuery {
  readonly file: string;
  /** By name, the position of a manifest in the file and then the path inside it. */
  readonly places: Json<Record<string, Path>>;
}
