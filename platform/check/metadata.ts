import type { Kind } from "../kind";
import { errorAt, type Problem } from "../problem";
import { Deferred, isFields } from "../values";
import { quote } from "../wording";

const LONGEST_RELEASE_NAME = 53;
const DNS_1035_LABEL = /^[a-z]([-a-z0-9]*[a-z0-9])?$/;
const LABEL_VALUE = /^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$/;
const KEY_PREFIX = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;

/** The API stores every label and annotation key behind this, which uses up part of Kubernetes' limits. */
const STORED_PREFIX = "apps.cozystack.io-";

/** `kind` is left out for a kind that the model does not know. */
export function checkName(name: unknown, kind?: Kind): Problem[] {
  const refuse = (message: string): Problem[] => [errorAt(["metadata", "name"], message)];
  if (name === undefined) return refuse("is required; give the object a name");
  if (typeof name !== "string" || !DNS_1035_LABEL.test(name)) {
    return refuse(
      `${quote(name)} is not a valid name; use lower-case letters, digits and inner hyphens, starting with a letter`,
    );
  }
  const longest = LONGEST_RELEASE_NAME - (kind?.prefix.length ?? 0);
  if (name.length <= longest) return [];
  return refuse(`${quote(name)} has ${name.length} characters, and the API takes ${longest}; shorten it`);
}

export function checkTags(section: "labels" | "annotations", tags: unknown): Problem[] {
  if (tags === undefined || tags === null) return [];
  if (!isFields(tags)) return [errorAt(["metadata", section], `${quote(tags)} is not a map; write keys and values`)];
  return Object.entries(tags).flatMap(([key, value]) => {
    const problem = keyProblem(key) ?? valueProblem(section, value);
    return problem === undefined ? [] : [errorAt(["metadata", section, key], problem)];
  });
}

function keyProblem(key: string): string | undefined {
  const slash = key.indexOf("/");
  const [prefix, name] = slash < 0 ? [undefined, key] : [key.slice(0, slash), key.slice(slash + 1)];
  if (name === "" || !LABEL_VALUE.test(name) || (prefix !== undefined && !KEY_PREFIX.test(prefix))) {
    return `${quote(key)} is not a valid key; write it like "team" or "example.com/team", with at most 63 characters in the name`;
  }
  const [part, longest] = prefix === undefined ? [name, 63] : [prefix, 253];
  const room = longest - STORED_PREFIX.length;
  if (part.length <= room) return undefined;
  return `${quote(part)} has ${part.length} characters, and the API's own prefix leaves ${room}; shorten it`;
}

function valueProblem(section: "labels" | "annotations", value: unknown): string | undefined {
  if (value instanceof Deferred) return undefined;
  if (typeof value !== "string") return `${quote(value)} is not text; put it in quotes`;
  if (section === "annotations" || LABEL_VALUE.test(value)) return undefined;
  return `${quote(value)} is not a valid label value; use up to 63 letters, digits and inner "-", "_" or ".", or make it an annotation`;
}
