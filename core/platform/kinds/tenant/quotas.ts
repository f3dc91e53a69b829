import { parseQuantity } from "../../../basics/quantity";
import { didYouMean, quote } from "../../../basics/wording";
import type { Rule } from "../../kind";
import type { Quantity } from "../../schema/types";
import { DNS_NAME, LABEL_TEXT } from "../common/text";

// The chart passes the keys of COUNTS on as they are, and puts `requests.` and `limits.` before every other key.

const AMOUNTS = ["cpu", "memory", "storage", "ephemeral-storage"];
const COUNTS = [
  ...["pods", "services", "services.loadbalancers", "services.nodeports", "configmaps", "secrets"],
  ...["persistentvolumeclaims", "replicationcontrollers", "resourcequotas"],
];

const PREFIX = /^(requests|limits)\./;
/** Kubernetes' own quota names that have a slash. It takes them behind a prefix too, and then counts nothing. */
const OWN_QUALIFIED = /^count\/|\.(storageclass\.storage|deviceclass\.resource)\.k8s\.io\//;

/** Whether the key is the name of a device, such as `nvidia.com/gpu`. */
function isQualified(key: string): boolean {
  const [domain = "", name, ...rest] = key.split("/");
  if (name === undefined || rest.length > 0 || DNS_NAME.forbidden.test(`requests.${domain}`)) return false;
  return LABEL_TEXT.every(({ forbidden }) => !forbidden.test(name));
}

export const quotas: Rule<{ readonly resourceQuotas: Readonly<Record<string, Quantity>> }> = (
  { resourceQuotas },
  check,
) =>
  check.each(Object.keys(resourceQuotas), (key) => {
    const path = ["resourceQuotas", key];
    const bare = key.replace(PREFIX, "");
    const prefixed = `${quote(key)} gets requests. and limits. before it from the chart`;
    if (![...AMOUNTS, ...COUNTS].includes(key) && !isQualified(key)) {
      const message = AMOUNTS.includes(bare)
        ? `${prefixed}, and Kubernetes refuses the result; write ${quote(bare)}`
        : `${quote(key)} gives a quota that Kubernetes refuses; ${didYouMean(key, [...AMOUNTS, ...COUNTS])}`;
      check.error(path, message);
      return;
    }
    if (bare !== key || OWN_QUALIFIED.test(key)) {
      const remedy = bare === key ? "remove it" : `write ${quote(bare)}`;
      check.warn("no-effect", path, `${prefixed}, and then limits nothing; ${remedy}`);
    }
    const amount = resourceQuotas[key];
    if (AMOUNTS.includes(key) || Number.isInteger(parseQuantity(amount) ?? 0)) return;
    check.error(path, `${quote(amount)} is not a count; write a whole number`);
  });
