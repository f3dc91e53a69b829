import { hasChart } from "../groups";
import type { Kind } from "../kind";
import { errorAt, type Problem } from "../../basics/problem";
import { isSecretSetting } from "../../basics/secret-name";
import { Deferred, isFields } from "../../basics/values";
import { quote } from "../../basics/wording";

const LONGEST_RELEASE_NAME = 53;
const LONGEST_LABEL = 63;
const DNS_1035_LABEL = /^[a-z]([-a-z0-9]*[a-z0-9])?$/;
const LABEL_VALUE = /^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$/;
const KEY_PREFIX = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;

/** The prefix that the API adds to every label and annotation key, which uses up part of Kubernetes' length limits. */
const STORED_PREFIX = "apps.cozystack.io-";

/** The most characters that the API takes in a name. That of a SecurityGroup becomes a label's key. */
export function longestName(kind?: Kind): number {
  return kind && !hasChart(kind.kind) ? LONGEST_LABEL : LONGEST_RELEASE_NAME - (kind?.prefix.length ?? 0);
}

/** Checks an object's name. Omit `kind` for a kind that this package does not know. */
export function checkName(name: unknown, kind?: Kind): Problem[] {
  const refuse = (message: string): Problem[] => [errorAt(["metadata", "name"], message)];
  if (name === undefined) return refuse("is required; give the object a name");
  if (typeof name !== "string" || !DNS_1035_LABEL.test(name)) {
    return refuse(
      `${quote(name)} is not a valid name; use lower-case letters, digits and inner hyphens, starting with a letter`,
    );
  }
  const longest = longestName(kind);
  if (name.length <= longest) return [];
  return refuse(`${quote(name)} has ${name.length} characters, and the API allows at most ${longest}; shorten it`);
}

export function checkTags(section: "labels" | "annotations", tags: unknown): Problem[] {
  if (tags === undefined || tags === null) return [];
  if (!isFields(tags)) return [errorAt(["metadata", section], `${quote(tags)} is not a map; write keys and values`)];
  return Object.entries(tags).flatMap(([key, value]) => {
    const problem = keyProblem(key) ?? valueProblem(section, key, value);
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

function valueProblem(section: "labels" | "annotations", key: string, value: unknown): string | undefined {
  if (value instanceof Deferred) return undefined;
  const shown = (): string => (isSecretSetting(key, String(value)) ? "the value" : quote(value));
  if (typeof value !== "string") return `${shown()} is not text; put it in quotes`;
  if (section === "annotations" || LABEL_VALUE.test(value)) return undefined;
  return `${shown()} is not a valid label value; use up to 63 letters, digits and inner "-", "_" or ".", or make it an annotation`;
}
