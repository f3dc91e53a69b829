import { childOf, type Fields } from "../../../basics/values";
import { quote } from "../../../basics/wording";
import type { LossRule } from "../../risk";
import { lossIf } from "../common/losses";

interface HasTopics {
  readonly topics: readonly { readonly name: string; readonly config: Fields }[];
}

/** Kafka's own defaults, which the chart leaves alone. */
const DEFAULTS = { "cleanup.policy": "delete", "retention.ms": 7 * 24 * 60 * 60 * 1000, "retention.bytes": -1 };

type Setting = keyof typeof DEFAULTS;
type Settings = Readonly<Record<Setting, string>>;

function settingsOf(config: Fields): Settings {
  // A policy may be a list, which reads as Kafka's comma-separated form.
  const read = (setting: Setting): string =>
    [childOf(config, setting) ?? DEFAULTS[setting]].flat().map(String).join(",");
  return {
    "cleanup.policy": read("cleanup.policy").replace(/[\s[\]]/g, ""),
    "retention.ms": read("retention.ms").trim(),
    "retention.bytes": read("retention.bytes").trim(),
  };
}

function hasPolicy(settings: Settings, policy: "delete" | "compact"): boolean {
  return settings["cleanup.policy"].split(",").includes(policy);
}

/** A topic's retention limit. It applies only under the policy `delete`, and a negative value means no limit. */
function limitOf(settings: Settings, setting: Setting): number {
  const limit = Number(settings[setting]);
  return hasPolicy(settings, "delete") && limit >= 0 ? limit : Infinity;
}

function topicRule(
  setting: Setting,
  meaning: string,
  lossOf: (before: Settings, after: Settings) => string | undefined,
): LossRule<HasTopics> {
  return {
    field: "topics",
    form: `<topic>/${setting}=<new value>`,
    meaning,
    find: (before, after) => {
      const earlier = new Map(before.topics.map(({ name, config }) => [name, config]));
      return after.topics.flatMap(({ name, config }, index) => {
        const old = earlier.get(name);
        if (!old) return [];
        const settings = settingsOf(config);
        const loss = lossOf(settingsOf(old), settings);
        const [item, path] = [`${name}/${setting}=${settings[setting]}`, ["topics", index, "config", setting]];
        return lossIf(loss !== undefined, item, path, `${quote(name)} loses ${String(loss)}`);
      });
    },
  };
}

function limitRule(setting: Setting, meaning: string, wording: (limit: number) => string): LossRule<HasTopics> {
  return topicRule(setting, meaning, (before, after) => {
    const limit = limitOf(after, setting);
    // If the policy `delete` is new, the policy rule reports the loss.
    return hasPolicy(before, "delete") && limit < limitOf(before, setting) ? wording(limit) : undefined;
  });
}

export const retentionLosses: readonly LossRule<HasTopics>[] = [
  limitRule("retention.ms", "A shorter retention, 7 days by default.", (ms) => `its records older than ${ms} ms`),
  limitRule("retention.bytes", "A new or lower size limit.", (bytes) => `each partition's records past ${bytes} bytes`),
  topicRule("cleanup.policy", "A policy that starts to compact or to delete records.", (before, after) => {
    if (hasPolicy(after, "compact") && !hasPolicy(before, "compact")) return "all but the last record of each key";
    const isLimited = Math.min(limitOf(after, "retention.ms"), limitOf(after, "retention.bytes")) < Infinity;
    return isLimited && !hasPolicy(before, "delete") ? "the records that are past its retention" : undefined;
  }),
];
