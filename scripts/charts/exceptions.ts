import { formatPath, isFields, valueAt } from "../../core/basics/values";
import type { Disagreement } from "./compare";
import type { Chart } from "./source";

export interface TriedChart extends Chart {
  /** See `fieldsHarmedByNull`. */
  readonly harmedByNull: ReadonlySet<string>;
}

/** A cause for which our verdict differs from the chart's on purpose. docs/maintainers/chart-comparison.md gives the reason. */
export interface Exception {
  readonly id: string;
  readonly covers: (found: Disagreement, chart: TriedChart) => boolean;
}

type Test = Exception["covers"];

/** Each pattern is matched against a line such as `Redis spec.size: "10" is not a usable size; ...`. */
function matching(type: Disagreement["type"], ...patterns: RegExp[]): Test {
  return (found, { kind }) =>
    found.type === type &&
    patterns.some((pattern) => pattern.test(`${kind} ${formatPath(found.path)}: ${found.detail}`));
}

const refused =
  (...patterns: RegExp[]): Test =>
  (found, chart) =>
    !found.detail.startsWith("is null") && matching("refused", ...patterns)(found, chart);

/** Fields that are read only with something other than an `enabled` beside them: the field, and what it needs. */
const SWITCHES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^MongoDB spec\.shardingConfig/, ["sharding"]],
  [/^(Postgres|Kafka) spec\.tls/, ["external"]],
  [/^VMInstance spec\.external./, ["external"]],
  [/^TCPBalancer spec\.httpAndHttps/, ["httpAndHttps", "endpoints"]],
  [/^VPN spec\.host/, ["users"]],
];

function isSwitchedOff({ path, trial }: Disagreement, { kind, defaults }: Chart): boolean {
  const inSpec = path.slice(1);
  const sections = inSpec.map((_, length) => [...inSpec.slice(0, length), "enabled"]);
  const others = SWITCHES.filter(([field]) => field.test(`${kind} ${formatPath(path)}`)).map(([, needed]) => needed);
  return [...sections, ...others].some((needed) => {
    const value = valueAt(trial.spec, needed) ?? valueAt(defaults, needed);
    return value === false || ((isFields(value) || Array.isArray(value)) && Object.keys(value).length === 0);
  });
}

export const EXCEPTIONS: readonly Exception[] = [
  {
    id: "cloud-catalogue",
    covers: (found, chart) =>
      matching("passed", /instance(Type|Profile).*(not found|does not exist) in/)(found, chart) &&
      found.problems.some((problem) => "id" in problem && problem.id.startsWith("unknown-instance-")),
  },
  {
    id: "harmless-rewrite",
    covers: matching("passed", /(backup\.schedule|^MongoDB \S+destinationPath): the text is changed/),
  },
  {
    id: "ignored-value",
    covers: refused(
      /unknown field/,
      /never read|is ignored|(opens|restricts|publishes) nothing|replaced by the chart's/,
    ),
  },
  { id: "switched-off", covers: (found, chart) => found.type === "silent" && isSwitchedOff(found, chart) },
  { id: "unused-value", covers: ({ type, isUnread }) => type === "refused" && isUnread },
  {
    id: "unused-null",
    covers: ({ type, path, trial }, { harmedByNull }) =>
      type === "refused" && trial.change?.value === null && harmedByNull.has(formatPath(path)),
  },
  { id: "incomplete-backup", covers: refused(/ spec\.(backup|bootstrap)\..*(needs it|needs S3|cannot restore)/) },
  {
    id: "unusable-amount",
    covers: refused(/is not a (usable size|number of cores|whole number above zero)/, /is too (small|large)/),
  },
  {
    id: "foreign-name",
    covers: refused(
      /spec\.\S*([sS]torageClass|storagePool|schedulingClass|instance(Type|Profile)|oldName|roles\[\d+\]): /,
      /spec\.\S*(Secret|endpointCA|secretRef|gpus\[\d+\]|disks\[\d+\]|networks\[\d+\]|subnets\[\d+\]|peers\[\d+\])\.\w+: /,
      /^VMDisk spec\.source\.(image|disk)\.name: /,
      /^Kubernetes spec\.nodeGroups\.[^:]*: .*part of an object's name/,
      /^Kubernetes(Nodes)? spec\.(talos\.\w+|images\.\w+|oidc\.users\[\d+\]\.email): /,
      /^OpenSearch spec\.(images\.opensearch|users\.[^:]* ): /,
      /metadata\.name: "null"/,
    ),
  },
  {
    id: "operator-format",
    covers: refused(
      /is not a (duration|period|time|version|bus|URL|threshold)|is not an amount of|is neither a count|count of backups/,
      /^(Postgres|MongoDB) spec\.backup\.schedule: /,
      /spec\.(backup\.(s3\.)?(s3Bucket|s3Region|bucket|endpoint|endpointURL|destinationPath)|bootstrap\.\w+): /,
      /^FoundationDB spec\.(cluster\.|customParameters)/,
      /^VirtualPrivateCloud spec\.routes|^VPN spec\.externalIPs\[\d+\]: "[\d.]*\.0\d/,
      /^ExternalDNS spec\.(domainFilters|annotationPrefix)/,
      /^Kafka spec\.topics\[\d+\]\.name: /,
      /^MongoDB spec\.(databases\.|shardingConfig\.shards\[\d+\]\.name)/,
      /spec\.(host|addons\.ingressNginx\.hosts\[\d+\]): .* is not a (DNS name|host)/s,
    ),
  },
  {
    id: "embedded-text",
    covers: refused(
      /^Postgres spec\.(users|databases|postgresql\.parameters)\.(?!.*is not in users)/s,
      /^ClickHouse spec\.users\..*XML/s,
      /^(HTTPCache|TCPBalancer) spec\.(\w+\.)?(endpoints|whitelist)\[\d+\]: /,
      /^(VPN|NATS) spec\.users\..*pastes|^ExternalDNS spec\.extraArgs/s,
      /^Kubernetes metadata\.name: .*turns into/,
    ),
  },
  {
    id: "cannot-run",
    covers: refused(
      /is not in users|(refused|set) by the operator|above maxReplicas|without Keeper|topic is never created/,
      /no node to run on|nodes have no size|has only (cpu|memory)|nothing to boot|nothing holds data|is listed twice/,
      /the profile .* needs|together with the instance type|breaks HAProxy|clashes with the accounts/,
    ),
  },
  {
    id: "operator-name",
    covers: refused(/^(Postgres|Kubernetes) metadata\.name: .* past (41|32) /, /^Bucket spec\.users\..*does not fit/),
  },
];
