import { isFields, type Path } from "../../basics/values";
import { type Draft, spec } from "../draft";

const FAMILY = spec("amiFamily");
const AMI_TERMS = spec("amiSelectorTerms");

/** The most selector terms that the CRD accepts. */
const MOST_TERMS = 30;

const ID_KEYS = ["aws-ids", "aws::ids"];

/** The keys of each selector that are not tags, and the field of a term that each becomes. */
const SELECTORS = {
  subnetSelector: new Map<string, string>(),
  securityGroupSelector: new Map<string, string>(),
  amiSelector: new Map([
    ["aws::name", "name"],
    ["aws::owners", "owner"],
  ]),
};

interface Term {
  readonly tags?: Readonly<Record<string, string>>;
  readonly owner?: string;
}

export function nodeTemplateToNodeClass(draft: Draft): void {
  draft.becomeKind("EC2NodeClass");
  for (const [key, fields] of Object.entries(SELECTORS)) {
    draft.removeIfEmpty(spec(key));
    const terms = draft.has(spec(key)) ? termsOf(draft, spec(key), fields) : undefined;
    if (!terms) continue;
    if (key === "amiSelector" && terms.some(({ tags }) => tags)) warnAboutAmiTags(draft, terms);
    draft.move(spec(key), spec(`${key}Terms`), terms);
  }
  draft.setDefault(FAMILY, "AL2");
}

/** One term for each combination of a selector's comma-separated values. */
function termsOf(draft: Draft, path: Path, fields: ReadonlyMap<string, string>): Term[] | undefined {
  const selector = draft.get(path);
  const entries = isFields(selector) ? Object.entries(selector) : [];
  const choices = entries.flatMap(([key, text]) =>
    typeof text === "string" ? [{ key, values: text.split(",").map((value) => value.trim()) }] : [],
  );
  let obstacle: string | undefined;
  if (choices.length === 0 || choices.length < entries.length) obstacle = "is not a map of text";
  else if (choices.length > 1 && choices.some(({ key }) => ID_KEYS.includes(key))) {
    obstacle = "has ids beside other keys, and an id must now be alone in its term";
  } else if (choices.reduce((count, { values }) => count * values.length, 1) > MOST_TERMS) {
    obstacle = `gives more than the ${MOST_TERMS} terms that Karpenter takes`;
  }
  if (obstacle !== undefined) {
    draft.error(path, `${obstacle}; write ${String(path.at(-1))}Terms in its place`);
    return undefined;
  }
  const extend = (term: Term, key: string, value: string): Term => {
    const field = ID_KEYS.includes(key) ? "id" : fields.get(key);
    return field === undefined ? { ...term, tags: { ...term.tags, [key]: value } } : { ...term, [field]: value };
  };
  return choices.reduce<Term[]>(
    (terms, { key, values }) => terms.flatMap((term) => values.map((value) => extend(term, key, value))),
    [{}],
  );
}

function warnAboutAmiTags(draft: Draft, terms: readonly Term[]): void {
  const path = spec("amiSelector");
  draft.advise(path, "the tags of an AMI no longer act as requirements; put such limits in the NodePool");
  if (terms.some(({ owner }) => owner === undefined)) {
    draft.warn(path, "tags now match the AMIs of any owner, not only self and amazon; add an owner to each term");
  }
}

const ALIASED_FAMILIES: readonly unknown[] = ["AL2", "AL2023", "Bottlerocket", "Windows2019", "Windows2022"];
const UBUNTU_ROOT = {
  deviceName: "/dev/sda1",
  rootVolume: true,
  ebs: { encrypted: true, volumeType: "gp3", volumeSize: "20Gi" },
};
const UNREGISTERED = "karpenter.sh/unregistered";

export function nodeClassToV1(draft: Draft): void {
  const family = draft.get(FAMILY);
  draft.removeIfEmpty(AMI_TERMS);
  const selectsAmis = draft.has(AMI_TERMS) || draft.has(spec("amiSelector"));
  if (family === "AL2023") draft.warn(FAMILY, "if these nodes have GPUs, check that the AMI has their drivers");
  if (family === "Custom" && !JSON.stringify(draft.get(spec("userData")) ?? "").includes(UNREGISTERED)) {
    draft.error(spec("userData"), `must now register each node with the taint ${UNREGISTERED}:NoExecute; add it`);
  }
  if (!selectsAmis && ALIASED_FAMILIES.includes(family)) {
    draft.move(FAMILY, AMI_TERMS, [{ alias: `${String(family).toLowerCase()}@latest` }]);
  } else if (!selectsAmis) {
    draft.error(
      FAMILY,
      "this family has no alias in v1; select the AMIs in amiSelectorTerms, and for Ubuntu write AL2 here",
    );
  } else if (family === "Ubuntu") {
    draft.set(FAMILY, "AL2");
    draft.removeIfEmpty(spec("blockDeviceMappings"));
    draft.setDefault(spec("blockDeviceMappings"), [UBUNTU_ROOT]);
  }
  const hopLimit = spec("metadataOptions", "httpPutResponseHopLimit");
  if (!draft.has(hopLimit)) {
    draft.warn(
      hopLimit,
      "the default falls from 2 to 1, which cuts pods off from instance metadata; write 2 to keep it",
    );
  }
}
